#include "report/site.h"

#include <algorithm>
#include <set>

#include "base/text.h"
#include "report/report.h"
#include "report/trends.h"

namespace framegate {
namespace {

void put_in_order(std::vector<RunFolder>& runs) {
  std::set<std::string> ids;
  for (const RunFolder& run : runs) {
    if (!ids.insert(run.results.run.id).second) {
      throw BadInput("the run in {} is given twice", run.path.string());
    }
  }
  std::ranges::stable_sort(runs, {},
                           [](const RunFolder& run) { return start_of(run.results.run); });
}

}  // namespace

fs::path write_trends(std::vector<RunFolder> runs) {
  put_in_order(runs);
  std::vector<TrendRun> history;
  history.reserve(runs.size());
  for (const RunFolder& run : runs) {
    history.push_back({&run.results, fs::relative(run.path, runs.back().path) / report_file});
  }
  fs::path page = runs.back().path / report_file;
  write_file(page, html_report(runs.back(), history));
  return page;
}

fs::path write_site(std::vector<RunFolder> runs, const fs::path& folder) {
  put_in_order(runs);
  if (const Strings found = disagreements(runs); !found.empty()) {
    throw BadInput(
        "figures that are the same on any machine differ between runs of one commit:\n{}\n"
        "Make the build reproducible, or leave out the run that is wrong.",
        indent(shorten(join(found, "\n"), 4000)));
  }
  if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder))) {
    throw BadInput("{} is not empty. Give --out a new or empty folder.", folder.string());
  }
  std::vector<TrendRun> history;
  std::map<fs::path, fs::path> sources;
  for (const RunFolder& run : runs) {
    const fs::path place = fs::path("runs") / file_name_for(run.results.run.id);
    history.push_back({&run.results, place / report_file});
    for (const std::string& file : files_of(run.results)) {
      sources[folder / place / file] = path_inside(run.path, file);
    }
  }
  for (const auto& [file, source] : sources) {
    write_file(file, read_file(source));
  }
  for (const TrendRun& run : history) {
    write_reports(*run.results, folder / run.report.parent_path());
  }
  fs::path page = folder / "index.html";
  write_file(page, html_trends(history));
  return page;
}

}  // namespace framegate
