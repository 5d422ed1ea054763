#include <algorithm>

#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

namespace framegate {
namespace {

// Keeps a job summary well under GitHub's limit of 1 MiB.
constexpr size_t most_failures = 100;
constexpr size_t most_metrics = 1000;

// One line that renders as it is written.
std::string literal(std::string_view text) {
  const std::string clean = replace_all(printable(text), "\n", " ");
  std::string escaped;
  for (size_t at = 0; at < clean.size(); ++at) {
    const char c = clean[at];
    const auto is_word = [&](size_t place) {
      return place < clean.size() && std::isalnum(static_cast<unsigned char>(clean[place])) != 0;
    };
    if (c == '<' || c == '>' || c == '&') {
      escaped += c == '&' ? "&amp;" : fmt::format("&{}t;", c == '<' ? 'l' : 'g');
      continue;
    }
    // Inside a word, an underscore is no emphasis.
    if (std::string_view("\\`*[]|~#!$@").find(c) != std::string_view::npos ||
        (c == '_' && !(is_word(at - 1) && is_word(at + 1))) ||
        (c == ':' && at + 1 < clean.size() && clean[at + 1] != ' ')) {
      escaped += '\\';
    }
    escaped += c;
  }
  return escaped;
}

std::string table(const std::vector<Strings>& rows) {
  std::string text;
  for (const Strings& row : rows) {
    for (const std::string& cell : row) {
      text += "| " + literal(cell) + " ";
    }
    text += "|\n";
    if (&row == rows.data()) {
      text += "|---|" + join(Strings(row.size() - 2, "--:|"), "") + "---|\n";
    }
  }
  return text;
}

std::string quoted(const std::string& text) {
  Strings lines = split(shorten(text, 4000), '\n');
  std::ranges::transform(lines, lines.begin(), literal);
  return "> " + join(lines, "<br>");
}

}  // namespace

std::string markdown_report(const Results& results) {
  const RunInfo& run = results.run;
  std::string text = fmt::format("## framegate: {}\n", literal(headline(results)));
  for (const std::string& notice : renderer_notices(results)) {
    text += fmt::format("\n**{}**\n", literal(notice));
  }
  const std::vector<Failure> all = failures(results);
  for (size_t index = 0; index < std::min(all.size(), most_failures); ++index) {
    text += fmt::format("\n### {}\n\n{}\n", literal(all[index].title), quoted(all[index].text));
  }
  if (all.size() > most_failures) {
    text += fmt::format("\nThe report has {} more failures.\n", all.size() - most_failures);
  }
  if (!results.metrics.empty()) {
    std::vector<Strings> rows = metric_table(results);
    const size_t rest = rows.size() - std::min(rows.size(), most_metrics + 1);
    rows.resize(rows.size() - rest);
    text += "\n" + table(rows) +
            (rest > 0 ? fmt::format("\nThe report has {} more metrics.\n", rest) : "");
  }
  return text + "\n" +
         literal(fmt::format("Run {} ({}){}{} on {} cores of {}.", run.id, name_of(run.kind),
                             run.commit.empty() ? "" : " of " + run.commit,
                             run.base ? " against " + run.base->name : "", run.machine.cores,
                             run.machine.cpu)) +
         "\n";
}

}  // namespace framegate
