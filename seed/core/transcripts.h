#pragma once

#include <filesystem>
#include <limits>
#include <string>
#include <string_view>

#include "core/session.h"

namespace switchyard {

/// What each tab has printed, byte for byte, in one file a tab.
class Transcripts {
 public:
  explicit Transcripts(const std::filesystem::path& home);

  void append(const std::string& session, const std::string& tab, std::string_view bytes) const;
  /// The last whole lines that fit in `most` bytes.
  [[nodiscard]] std::string tail(const std::string& session, const std::string& tab,
                                 size_t most = std::numeric_limits<size_t>::max()) const;
  void erase(const std::string& session, const std::string& tab) const;

 private:
  [[nodiscard]] std::filesystem::path file(const std::string& session,
                                           const std::string& tab) const;

  std::filesystem::path folder_;
};

}  // namespace switchyard
