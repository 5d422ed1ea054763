#include "diff/command.h"

#include <CLI/CLI.hpp>

#include "diff/output.h"

namespace framegate {
namespace {

bool is_folder(const fs::path& path) {
  std::error_code failure;
  const auto status = fs::status(path, failure);
  if (failure) {
    throw BadInput("cannot read {}: {}", path.string(), failure.message());
  }
  return fs::is_directory(status);
}

void check_limits(const image::Tolerance& tolerance) {
  if (!(tolerance.threshold >= 0 && tolerance.threshold <= 1)) {
    throw BadInput("--threshold must be from 0 to 1, not {}.", tolerance.threshold);
  }
  if (const double ratio = tolerance.max_ratio.value_or(0); !(ratio >= 0 && ratio <= 1)) {
    throw BadInput("--max-ratio must be from 0 to 1, not {}.", ratio);
  }
  if (tolerance.max_pixels.value_or(0) < 0) {
    throw BadInput("--max-pixels must not be negative.");
  }
}

// A diff image must never take the place of an input, or be taken for one by the next comparison.
void check_out(const DiffOptions& options, bool folders) {
  std::error_code unknown;
  const fs::path out = fs::weakly_canonical(fs::absolute(options.out), unknown);
  for (const fs::path& input : {options.expected, options.actual}) {
    if (stays_inside(out.lexically_relative(fs::weakly_canonical(input, unknown)))) {
      throw BadInput("--out {} would write {} {}. Choose another place.", options.out.string(),
                     folders ? "into" : "over", input.string());
    }
  }
  const auto status = fs::status(out, unknown);
  if (fs::exists(status) && !(folders ? fs::is_directory(status) : fs::is_regular_file(status))) {
    throw BadInput("--out {} is not a {}. For two {}s, it must name one.", options.out.string(),
                   folders ? "folder" : "file", folders ? "folder" : "file");
  }
}

Status run_diff(const DiffOptions& options) {
  check_limits(options.tolerance);
  const bool folders = is_folder(options.expected);
  if (folders != is_folder(options.actual)) {
    throw BadInput("Only one of {} and {} is a folder. Give two files, or two folders.",
                   options.expected.string(), options.actual.string());
  }
  if (!options.out.empty()) {
    check_out(options, folders);
  }
  if (!folders) {
    const FileDiff file = diff_files(options, image::Threads::two);
    fmt::print("{}", options.json ? diff_json(file) : diff_text(file));
    return file.status;
  }
  const auto files = diff_folders(options);
  fmt::print("{}", options.json ? diff_json(files) : diff_text(files));
  return std::ranges::max_element(files, {}, &FileDiff::status)->status;
}

}  // namespace

void add_diff_command(CLI::App& app, Status& result, image::VisionSource vision) {
  const auto options = std::make_shared<DiffOptions>(DiffOptions{.vision = vision});
  const auto rule = std::make_shared<std::string>("default");
  image::Tolerance& tolerance = options->tolerance;
  CLI::App* command = app.add_subcommand("diff", "Compare two PNG files, or two folders of them");
  command->add_option("A", options->expected, "The expected file or folder")
      ->type_name("PATH")
      ->required();
  command->add_option("B", options->actual, "The actual file or folder")
      ->type_name("PATH")
      ->required();
  command->add_option("--out", options->out, "Say what changed, and write diff images here")
      ->type_name("PATH");
  command->add_option("--rule", *rule, "default, playwright or exact")->capture_default_str();
  command->add_option("--threshold", tolerance.threshold, "Colour tolerance, from 0 to 1")
      ->capture_default_str();
  command->add_option("--max-pixels", tolerance.max_pixels, "Pass so many differing pixels");
  command->add_option("--max-ratio", tolerance.max_ratio, "Pass this share of differing pixels");
  command->add_flag("--json", options->json, "Print the verdict and what changed as JSON");
  command->callback([options, rule, &result] {
    options->tolerance.rule = image::parse_rule(*rule);
    result = run_diff(*options);
  });
}

}  // namespace framegate
