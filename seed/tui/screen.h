#pragma once

#include <chrono>
#include <optional>

#include "tui/model.h"

namespace switchyard {

/// The terminal, in curses mode for as long as this lives.
class Screen {
 public:
  Screen();
  ~Screen();
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;

  void draw(const Model& model);
  /// Nothing, if no key comes in time.
  [[nodiscard]] static std::optional<int> read_key(std::chrono::milliseconds patience);

 private:
  void draw_list(const Model& model, int width);

  size_t first_row_ = 0;
};

}  // namespace switchyard
