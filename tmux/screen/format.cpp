#include "tmux/screen/format.h"

#include "base/error.h"
#include "base/text.h"
#include "tmux/screen/style_words.h"

namespace framegate::tmux {
namespace {

constexpr std::string_view header = "framegate screen ";
constexpr std::string_view points_word = "points=";

// What a run says of each of its cells.
struct Form {
  Style style;
  bool wide = false;
  size_t points = 1;

  bool operator==(const Form&) const = default;
};

Form form_of(const Cell& cell) {
  return {cell.style, cell.wide, cell.text.size() == 1 ? 1 : characters(cell.text).size()};
}

std::string words_of(const Form& form) {
  std::string words = style_words(form.style);
  words += form.wide ? " wide" : "";
  words += form.points != 1 ? fmt::format(" {}{}", points_word, form.points) : "";
  return std::string(trim(words));
}

std::string runs_of(const Row& row, int number) {
  std::string runs;
  for (size_t first = 0, end = 0; first < row.size(); first = end) {
    const Form form = form_of(row[first]);
    while (end < row.size() && form_of(row[end]) == form) {
      end += form.wide ? 2 : 1;
    }
    if (form != Form{}) {
      runs += fmt::format("{} {}-{} {}\n", number, first, end - 1, words_of(form));
    }
  }
  return runs;
}

class Parser {
 public:
  Parser(std::string_view text, std::string_view source)
      : source_(source), lines_(split(plain_lines(text), '\n')) {}

  Screen parse() {
    Screen screen = read_header();
    read_cursor(screen);
    const size_t first_row = at_ + 1;
    for (int row = 0; row < screen.height(); ++row) {
      ++at_;
      require(line().starts_with('|'), "a row, which begins with |");
    }
    std::vector<std::vector<Form>> forms(screen.height(), std::vector<Form>(screen.width()));
    while (++at_ < lines_.size()) {
      if (!trim(line()).empty()) {
        read_run(forms);
      }
    }
    for (int row = 0; row < screen.height(); ++row) {
      at_ = first_row + row;
      read_row(forms[row], screen.rows[row]);
    }
    return screen;
  }

 private:
  std::string_view line() const { return at_ < lines_.size() ? lines_[at_] : std::string_view(); }

  void require(bool found, std::string_view wanted) const {
    if (!found) {
      throw BadInput("{}:{}: expected {}, and found '{}'. Restore the file, or record it again",
                     source_, at_ + 1, wanted, shorten(line(), 60));
    }
  }

  int number(std::string_view text, size_t least, size_t end) const {
    const int value = parse_count(text).value_or(-1);
    require(std::cmp_greater_equal(value, least) && std::cmp_less(value, end),
            fmt::format("a number from {} to {}", least, end - 1));
    return value;
  }

  Screen read_header() const {
    if (line().starts_with("version https://git-lfs")) {
      throw BadInput("{} is a Git LFS pointer. Run `git lfs pull`", source_);
    }
    require(line().starts_with(header), "'framegate screen WIDTHxHEIGHT'");
    const auto size = split(trim(line().substr(header.size())), 'x');
    require(size.size() == 2, "a size such as 80x24");
    return {number(size[0], 1, max_screen_side + 1), number(size[1], 1, max_screen_side + 1)};
  }

  void read_cursor(Screen& screen) {
    ++at_;
    if (trim(line()) != "cursor hidden") {
      const auto words = split(trim(line()), ' ');
      require(words.size() == 3 && words[0] == "cursor", "'cursor ROW COLUMN' or 'cursor hidden'");
      screen.cursor = {number(words[1], 0, screen.height()), number(words[2], 0, screen.width())};
    }
  }

  void read_run(std::vector<std::vector<Form>>& forms) const {
    const auto words = split(trim(line()), ' ');
    const auto columns = split(words.size() > 2 ? words[1] : "", '-');
    require(columns.size() == 2, "a run such as '0 4-9 bold'");
    std::vector<Form>& row = forms[number(words[0], 0, forms.size())];
    const int first = number(columns[0], 0, row.size());
    const int last = number(columns[1], first, row.size());
    Form form;
    for (size_t index = 2; index < words.size(); ++index) {
      const std::string& word = words[index];
      if (word == "wide") {
        form.wide = true;
      } else if (word.starts_with(points_word)) {
        form.points = number(word.substr(points_word.size()), 1, 100);
      } else {
        require(apply_style_word(word, form.style), "styles such as 'bold fg=red'");
      }
    }
    std::fill(row.begin() + first, row.begin() + last + 1, form);
  }

  void read_row(const std::vector<Form>& forms, Row& row) const {
    const std::vector<std::string> points = characters(line().substr(1));
    size_t next = 0;
    for (size_t column = 0; column < row.size(); ++column) {
      const Form& form = forms[column];
      Cell& cell = row[column] = {"", form.style, form.wide};
      for (size_t count = 0; count < form.points; ++count, ++next) {
        cell.text += next < points.size() ? points[next] : " ";
      }
      if (form.wide) {
        require(++column < row.size(), "room for a wide character");
        row[column] = {"", form.style};
      }
    }
    for (; next < points.size(); ++next) {
      require(points[next] == " ", fmt::format("at most {} columns", row.size()));
    }
  }

  std::string_view source_;
  std::vector<std::string> lines_;
  size_t at_ = 0;
};

}  // namespace

std::string write_screen(const Screen& screen) {
  std::string text = fmt::format("{}{}x{}\n", header, screen.width(), screen.height());
  text += screen.cursor ? fmt::format("cursor {} {}\n", screen.cursor->row, screen.cursor->column)
                        : "cursor hidden\n";
  for (const std::string& line : lines_of(screen, screen.whole())) {
    text += "|" + line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  }
  for (int row = 0; row < screen.height(); ++row) {
    text += runs_of(screen.rows[row], row);
  }
  return text;
}

Screen parse_screen(std::string_view text, std::string_view source) {
  return Parser(text, source).parse();
}

}  // namespace framegate::tmux
