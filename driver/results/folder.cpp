#include "results/folder.h"

#include <fcntl.h>

#include <algorithm>

#include "base/descriptor.h"
#include "base/encoding.h"
#include "base/text.h"
#include "results/codec.h"

namespace framegate {
namespace {

constexpr std::uintmax_t max_file_bytes = std::uintmax_t{1} << 30U;
constexpr std::string_view ignore_all = "# Made by framegate.\n*\n";

fs::path bookmark_file(const fs::path& suite_file, Bookmark bookmark) {
  return runs_folder(suite_file) /
         fmt::format(".{}.{}", suite_file.filename().string(),
                     bookmark == Bookmark::latest ? "latest" : "calibration");
}

}  // namespace

fs::path path_inside(const fs::path& folder, const std::string& file) {
  std::error_code failure;
  fs::path real = fs::canonical(folder / file, failure);
  if (!stays_inside(file) ||
      (!failure && !stays_inside(real.lexically_relative(fs::canonical(folder))))) {
    throw BadInput("{} leads outside the run folder {}", file, folder.string());
  }
  if (failure) {
    throw BadInput("cannot read {}: {}", (folder / file).string(), failure.message());
  }
  if (!fs::is_regular_file(real) || fs::file_size(real) > max_file_bytes) {
    throw BadInput("{} is not a plain file of at most 1 GiB", (folder / file).string());
  }
  return real;
}

std::string read_inside(const fs::path& folder, const std::string& file) {
  return read_file(path_inside(folder, file));
}

RunFolder read_run(const fs::path& place, Strings& mistakes) {
  const fs::path file = fs::is_directory(place) ? place / results_file : place;
  RunFolder run{.path = file.has_parent_path() ? file.parent_path() : "."};
  if (!fs::exists(file) && fs::exists(run.path / journal_file)) {
    throw BadInput("the run in {0} has not ended. Finish it with: framegate run --resume {0}",
                   shell_quote(run.path.string()));
  }
  decode(parse_json(read_inside(run.path, file.filename()), file.string()), run.results, mistakes);
  return run;
}

RunFolder read_run(const fs::path& place) {
  Strings mistakes;
  RunFolder run = read_run(place, mistakes);
  if (!mistakes.empty()) {
    throw BadInput("{} does not hold valid results:\n{}", place.string(),
                   indent(shorten(join(mistakes, "\n"), 4000)));
  }
  return run;
}

void claim_folder(const fs::path& folder) {
  std::error_code failure;
  fs::create_directories(folder, failure);
  if (failure) {
    throw BadInput("cannot make the run folder {}: {}. Choose another with --out.", folder.string(),
                   failure.message());
  }
  // Made exclusively, so that only one of two runs gets the folder.
  const fs::path marker = folder / ".gitignore";
  if (!fs::is_empty(folder) ||
      (Descriptor(::open(marker.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666)).get() <
           0 &&
       errno == EEXIST)) {
    throw BadInput("{} is not empty. Give --out a new or empty folder.", folder.string());
  }
  write_file(marker, ignore_all);
}

bool is_run_folder(const fs::path& folder) {
  std::error_code ignored;
  const fs::path marker = folder / ".gitignore";
  return fs::exists(folder / journal_file, ignored) ||
         (fs::file_size(marker, ignored) == ignore_all.size() && read_file(marker) == ignore_all);
}

fs::path runs_folder(const fs::path& suite_file) {
  return suite_file.parent_path() / "test-results";
}

void set_bookmark(const fs::path& suite_file, Bookmark bookmark, const fs::path& run) {
  const fs::path runs = runs_folder(suite_file);
  if (!fs::exists(runs / ".gitignore")) {
    write_file(runs / ".gitignore", ignore_all);
  }
  // Relative where the run lies beside the note, so that the checkout can be moved.
  const fs::path relative = fs::relative(run, runs);
  write_file(bookmark_file(suite_file, bookmark),
             (stays_inside(relative) ? relative : fs::absolute(run)).string());
}

std::optional<fs::path> bookmarked(const fs::path& suite_file, Bookmark bookmark) {
  const fs::path note = bookmark_file(suite_file, bookmark);
  if (!fs::is_regular_file(note)) {
    return std::nullopt;
  }
  return runs_folder(suite_file) / read_file(note);
}

std::string file_name_for(std::string_view text) {
  std::string name(text.substr(0, 120));
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '_'; }, '-');
  if (name == text && !name.empty() && name[0] != '.') {
    return name;
  }
  return sha256(text).substr(0, 8) + "-" + name;
}

}  // namespace framegate
