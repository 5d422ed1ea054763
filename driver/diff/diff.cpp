#include "diff/diff.h"

#include <sched.h>

#include <atomic>
#include <map>
#include <thread>

#include "base/text.h"

namespace framegate {
namespace {

std::vector<std::string> pictures_in(const fs::path& folder) {
  std::vector<std::string> names;
  try {
    for (const auto& entry : fs::recursive_directory_iterator(
             folder, fs::directory_options::follow_directory_symlink)) {
      if (lower_case(entry.path().extension().native()) == ".png" && !entry.is_directory()) {
        names.push_back(entry.path().lexically_relative(folder));
      }
    }
  } catch (const fs::filesystem_error& failure) {
    throw BadInput("cannot list {}: {}",
                   (failure.path1().empty() ? folder : failure.path1()).string(),
                   failure.code().message());
  }
  return names;
}

// Each has the verdict "same" if both folders have it.
std::vector<FileDiff> match_names(const DiffOptions& options) {
  std::map<std::string, FileVerdict> verdicts;
  for (const std::string& name : pictures_in(options.expected)) {
    verdicts[name] = FileVerdict::missing;
  }
  for (const std::string& name : pictures_in(options.actual)) {
    const bool in_both = verdicts.contains(name);
    verdicts[name] = in_both ? FileVerdict::same : FileVerdict::added;
  }
  if (verdicts.empty()) {
    throw BadInput("Neither {} nor {} holds a .png file. Check the paths.",
                   options.expected.string(), options.actual.string());
  }
  std::vector<FileDiff> files;
  files.reserve(verdicts.size());
  for (const auto& [name, verdict] : verdicts) {
    files.push_back({.name = name, .verdict = verdict, .status = Status::regression});
  }
  return files;
}

FileDiff diff_member(DiffOptions options, const std::string& name) {
  options.expected /= name;
  options.actual /= name;
  if (!options.out.empty()) {
    options.out /= name;
  }
  FileDiff file;
  try {
    file = diff_files(options, image::Threads::one);
  } catch (const std::exception& failure) {
    file = {.error = failure.what(), .status = status_of(failure)};
  }
  file.name = name;
  return file;
}

// Those that this process may use, which in a container can be few of the machine's.
size_t usable_cores() {
  cpu_set_t cores;
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace

FileDiff diff_files(const DiffOptions& options, image::Threads threads) {
  const std::string expected_bytes = read_file(options.expected);
  const std::string actual_bytes = read_file(options.actual);
  const image::Png expected{expected_bytes, options.expected.native()};
  const image::Png actual{actual_bytes, options.actual.native()};

  FileDiff file;
  if (options.out.empty() && !options.json) {
    file.comparison = image::compare(expected, actual, options.tolerance, threads);
  } else {
    const auto drawing = options.out.empty() ? image::DiffImage::skip : image::DiffImage::draw;
    auto found =
        image::explain(expected, actual, options.tolerance, drawing, threads, options.vision);
    file.comparison = found.comparison;
    file.regions = std::move(found.regions);
    if (!found.diff_png.empty()) {
      write_file(options.out, found.diff_png);
      file.diff_image = options.out;
    }
  }
  file.verdict = file.comparison.same ? FileVerdict::same : FileVerdict::changed;
  file.status = file.comparison.same ? Status::pass : Status::regression;
  return file;
}

std::vector<FileDiff> diff_folders(const DiffOptions& options) {
  std::vector<FileDiff> files = match_names(options);
  std::atomic<size_t> next = 0;
  const auto work = [&] {
    for (size_t index = next++; index < files.size(); index = next++) {
      if (files[index].verdict == FileVerdict::same) {
        files[index] = diff_member(options, files[index].name);
      }
    }
  };
  {
    std::vector<std::jthread> others(std::min(usable_cores(), files.size()) - 1);
    for (std::jthread& thread : others) {
      thread = std::jthread(work);
    }
    work();
  }
  return files;
}

}  // namespace framegate
