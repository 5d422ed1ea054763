#include "core/transcripts.h"

#include <algorithm>
#include <fstream>

namespace switchyard {

Transcripts::Transcripts(const std::filesystem::path& home) : folder_(home / "transcripts") {
  std::filesystem::create_directories(folder_);
}

std::filesystem::path Transcripts::file(const std::string& session, const std::string& tab) const {
  return folder_ / (session + "." + tab + ".log");
}

void Transcripts::append(const std::string& session, const std::string& tab,
                         std::string_view bytes) const {
  std::ofstream(file(session, tab), std::ios::app) << bytes;
}

std::string Transcripts::tail(const std::string& session, const std::string& tab,
                              size_t most) const {
  std::ifstream input(file(session, tab), std::ios::ate);
  if (!input) {
    return {};
  }
  const auto size = static_cast<size_t>(input.tellg());
  std::string bytes(std::min(size, most), '\0');
  const auto length = static_cast<std::streamsize>(bytes.size());
  input.seekg(-length, std::ios::end).read(bytes.data(), length);
  if (bytes.size() < size) {
    bytes.erase(0, bytes.find('\n') + 1);
  }
  return bytes;
}

void Transcripts::erase(const std::string& session, const std::string& tab) const {
  std::filesystem::remove(file(session, tab));
}

}  // namespace switchyard
