#pragma once

#include <string>
#include <vector>

#include "base/error.h"
#include "base/files.h"
#include "image/explain.h"

namespace framegate {

struct DiffOptions {
  fs::path expected;
  fs::path actual;
  fs::path out;  // empty for no diff images
  image::Tolerance tolerance;
  bool json = false;
  image::VisionSource vision = nullptr;
};

enum class FileVerdict { same, changed, added, missing, error };

struct FileDiff {
  std::string name;  // within the folders
  FileVerdict verdict = FileVerdict::error;
  image::Comparison comparison;
  std::vector<image::Region> regions;  // found only for --out or --json
  fs::path diff_image;                 // if one was written
  std::string error;
  Status status = Status::pass;
};

// Throws BadInput, or Broken if the diff image cannot be written.
FileDiff diff_files(const DiffOptions& options, image::Threads threads);

// Every PNG file below either folder, by name. One bad file does not hide the others.
std::vector<FileDiff> diff_folders(const DiffOptions& options);

}  // namespace framegate
