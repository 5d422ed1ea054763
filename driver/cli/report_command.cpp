#include <CLI/CLI.hpp>

#include "base/text.h"
#include "cli/commands.h"
#include "cli/output.h"
#include "report/report.h"
#include "report/site.h"
#include "report/wording.h"
#include "review/check.h"

namespace framegate {
namespace {

constexpr const char* examples = R"(Examples:
  framegate report artifact                        the reports of one run
  framegate report nightly/*                       also trends, in the newest run's report
  framegate report nightly/* --publish --out site  a static site)";

struct ReportRequest {
  std::vector<fs::path> places;
  bool publish = false;
  fs::path out = "site";
};

void rebuild(const ReportRequest& request) {
  std::vector<RunFolder> runs;
  runs.reserve(request.places.size());
  for (const fs::path& place : request.places) {
    if (fs::is_regular_file(place) && place.filename() != results_file) {
      throw BadInput("{} is no run folder. Its reports would replace those of the run beside it.",
                     place.string());
    }
    runs.push_back(read_run(place));
  }
  for (const RunFolder& run : runs) {
    write_reports(run.results, run.path);
    print(runs.size() == 1
              ? console_report(run, console_style())
              : printable(fmt::format("{}: {}\n", run.path.string(), headline(run.results))));
  }
  if (runs.size() > 1) {
    print(printable(fmt::format("Trends: {}\n", write_trends(std::move(runs)).string())));
  }
}

void publish(const ReportRequest& request) {
  std::vector<RunFolder> runs;
  for (const fs::path& place : request.places) {
    RunFolder run = read_checked_run(place);
    if (const Strings lacks = unpublishable(run.results); !lacks.empty()) {
      print(
          printable(fmt::format("Left out {}:\n{}\n", place.string(), indent(join(lacks, "\n")))));
    } else {
      runs.push_back(std::move(run));
    }
  }
  if (runs.empty()) {
    throw BadInput("no run is publishable, so no site was built");
  }
  const size_t count = runs.size();
  const fs::path page = write_site(std::move(runs), request.out);
  print(printable(
      fmt::format("Published {} of {} runs: {}\n", count, request.places.size(), page.string())));
}

}  // namespace

void add_report_command(CLI::App& app, Status& /*status*/) {
  const auto request = std::make_shared<ReportRequest>();
  CLI::App& command =
      *app.add_subcommand("report", "Rebuild the reports of run folders, with trends for several");
  command.add_option("RUN", request->places, "A run folder")->required()->type_name("");
  CLI::Option* publishing = command.add_flag("--publish", request->publish,
                                             "Build a static site from the publishable runs");
  command.add_option("--out", request->out, "A new or empty folder for the site (site)")
      ->needs(publishing)
      ->type_name("DIR");
  command.footer(examples);
  command.callback([request] { (request->publish ? publish : rebuild)(*request); });
}

}  // namespace framegate
