#include "project/starter.h"

#include "base/error.h"
#include "base/text.h"

namespace framegate {

std::string_view starter_suite_yaml();
std::string_view starter_folder_yaml();
std::string_view starter_vite_yaml();
std::string_view starter_next_yaml();
std::string_view starter_sample_html();

namespace {

constexpr const char* sample_folder = "framegate-sample";

// The suite's services and what they need. Empty where `folder` has no app that we know.
std::string app_settings(const fs::path& folder) {
  if (fs::exists(folder / "node_modules/.bin/next")) {
    return std::string(starter_next_yaml());
  }
  // Without a page, Vite is only there for a library or its tests.
  if (fs::exists(folder / "node_modules/.bin/vite") && fs::exists(folder / "index.html")) {
    return std::string(starter_vite_yaml());
  }
  for (const char* site : {"dist", "build", "_site", "site", "public", ".", sample_folder}) {
    if (fs::exists(folder / site / "index.html")) {
      return replace_all(starter_folder_yaml(), "@FOLDER@", site);
    }
  }
  return "";
}

}  // namespace

std::vector<fs::path> write_starter(const fs::path& folder) {
  const fs::path suite = (folder / "framegate.yaml").lexically_normal();
  if (fs::exists(fs::symlink_status(suite))) {
    throw BadInput("{} exists already. Run it with `framegate run`, or move it away first",
                   suite.string());
  }
  std::vector<fs::path> written = {suite};
  if (app_settings(folder).empty()) {
    written.push_back((folder / sample_folder / "index.html").lexically_normal());
    write_file(written.back(), starter_sample_html());
  }
  write_file(suite, replace_all(starter_suite_yaml(), "@APP@", app_settings(folder)));
  return written;
}

}  // namespace framegate
