#include "report/attachments.h"

#include <fstream>
#include <unordered_map>

#include "judge/golden.h"
#include "tmux/screen/format.h"

namespace framegate {
namespace {

constexpr size_t text_end_bytes = 6 << 10;
constexpr size_t most_text_bytes = 8 << 20;  // over all files; the rest are only linked
constexpr uint32_t terminal_ink = 0xe5e5e5;
constexpr uint32_t terminal_paper = 0x101216;

// Holds each value once. Screens share most of their rows, and rows their styles.
class Table {
 public:
  size_t index_of(Json value) {
    const auto [found, added] = indices_.try_emplace(to_text(value), values_.size());
    if (added) {
      values_.push_back(std::move(value));
    }
    return found->second;
  }

  Json take() { return std::move(values_); }

 private:
  std::unordered_map<std::string, size_t> indices_;
  Json values_ = Json::array();
};

Json encode(const tmux::Style& style) {
  uint32_t ink = rgb_of(style.foreground, terminal_ink);
  uint32_t paper = rgb_of(style.background, terminal_paper);
  if (style.reverse) {
    std::swap(ink, paper);
  }
  constexpr std::array underlines{"", "solid", "double", "wavy", "dotted", "dashed"};
  return {{"ink", style.hidden ? paper : ink},
          {"paper", paper},
          {"underline", underlines.at(static_cast<size_t>(style.underline))},
          {"underlineInk", rgb_of(style.underline_colour, ink)},
          {"bold", style.bold},
          {"dim", style.dim},
          {"italic", style.italic},
          {"strike", style.strike},
          {"overline", style.overline},
          {"masked", style.masked}};
}

// ASCII, box drawing and blocks. Any other character may come from a font of another width.
bool keeps_pitch(const tmux::Cell& cell) {
  return cell.text.size() == 1 || (cell.text.size() == 3 && cell.text >= "─" && cell.text <= "▟");
}

class Screens {
 public:
  Json encode_screen(const tmux::Screen& screen) {
    Json rows = Json::array();
    for (const tmux::Row& row : screen.rows) {
      rows.push_back(rows_.index_of(runs_of(row)));
    }
    Json json{{"columns", screen.width()}, {"rows", std::move(rows)}};
    if (screen.cursor) {
      json["cursor"] = {screen.cursor->row, screen.cursor->column};
    }
    return json;
  }

  Json take_rows() { return rows_.take(); }
  Json take_styles() { return styles_.take(); }

 private:
  // Each is [cells, text, style].
  Json runs_of(const tmux::Row& row) {
    Json runs = Json::array();
    for (auto first = row.begin(); first != row.end();) {
      const auto end = std::find_if_not(first + 1, row.end(), [&](const tmux::Cell& cell) {
        return cell.text.empty() ||
               (keeps_pitch(*first) && keeps_pitch(cell) && cell.style == first->style);
      });
      std::string text;
      std::for_each(first, end, [&](const tmux::Cell& cell) { text += cell.text; });
      runs.push_back({end - first, std::move(text), styles_.index_of(encode(first->style))});
      first = end;
    }
    return runs;
  }

  Table rows_;
  Table styles_;
};

// Nothing for a file that is not text.
std::string both_ends(const fs::path& path) {
  std::ifstream file(path, std::ios::binary);
  const auto read = [&](size_t count) {
    std::string bytes(count, '\0');
    file.read(bytes.data(), std::ssize(bytes));
    return bytes;
  };
  const size_t size = fs::file_size(path);
  std::string text = read(size <= 2 * text_end_bytes ? size : text_end_bytes);
  if (text.size() < size) {
    file.seekg(static_cast<std::streamoff>(size - text_end_bytes));
    text += fmt::format("\n[{} bytes left out]\n", size - 2 * text_end_bytes);
    text += read(text_end_bytes);
  }
  return text.find('\0') == std::string::npos ? text : "";
}

}  // namespace

Json attachments(const RunFolder& run) {
  Screens tables;
  Json screens = Json::array();
  Json texts = Json::array();
  size_t text_bytes = 0;
  for (const std::string& file : files_of(run.results)) {
    try {
      if (is_screen(file)) {
        const tmux::Screen screen = tmux::parse_screen(read_inside(run.path, file), file);
        screens.push_back(Json::array({file, tables.encode_screen(screen)}));
      } else if (!file.ends_with(".png") && text_bytes < most_text_bytes) {
        const std::string text = both_ends(path_inside(run.path, file));
        text_bytes += text.size();
        texts.push_back(Json::array({file, text}));
      }
    } catch (const BadInput&) {
      continue;  // the page says that it is missing, and `check` says why
    }
  }
  return {{"screens", std::move(screens)},
          {"texts", std::move(texts)},
          {"rows", tables.take_rows()},
          {"styles", tables.take_styles()}};
}

}  // namespace framegate
