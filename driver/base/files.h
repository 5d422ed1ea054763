#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace framegate {

namespace fs = std::filesystem;

// Throws BadInput, which names the file and the cause.
std::string read_file(const fs::path& path);

// Makes the folders above it, and replaces the file by rename: a reader, or a crash, sees all of
// the old bytes or all of the new. Throws Broken.
void write_file(const fs::path& path, std::string_view bytes);

// Whether joining `relative` to a folder stays in that folder, going by its spelling alone.
bool stays_inside(const fs::path& relative);

// The files that a glob matches from `folder`, sorted. `**` crosses folders.
std::vector<fs::path> find_files(const fs::path& folder, const std::string& pattern);

// The folder of the running program.
fs::path program_folder();

// A new, private folder that is removed with all that it holds.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& parent = fs::temp_directory_path());
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const fs::path& path() const { return path_; }

 private:
  fs::path path_;
};

}  // namespace framegate
