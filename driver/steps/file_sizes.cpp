#include "steps/file_sizes.h"

#include <zlib.h>

#include <set>

#include "base/error.h"

namespace framegate {
namespace {

std::int64_t gzipped_size(const std::string& bytes) {
  // The same deflate stream stands in 6 bytes of zlib's wrapping, and in 18 of gzip's.
  constexpr int extra_wrapping = 12;
  uLongf size = compressBound(bytes.size());
  std::vector<Bytef> packed(size);
  if (compress2(packed.data(), &size, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size(),
                Z_BEST_COMPRESSION) != Z_OK) {
    throw Broken("zlib ran out of memory");
  }
  return static_cast<std::int64_t>(size) + extra_wrapping;
}

}  // namespace

std::int64_t total_size(const fs::path& root, const std::vector<std::string>& globs, bool gzip) {
  std::set<fs::path> files;
  for (const std::string& glob : globs) {
    const bool leaves_out = glob.starts_with('!');
    const std::vector<fs::path> found = find_files(root, glob.substr(leaves_out ? 1 : 0));
    if (found.empty() && !leaves_out) {
      throw Broken("no file matches '{}' in {}", glob, root.string());
    }
    for (const fs::path& file : found) {
      if (leaves_out) {
        files.erase(file);
      } else {
        files.insert(file);
      }
    }
  }
  std::int64_t total = 0;
  for (const fs::path& file : files) {
    total += gzip ? gzipped_size(read_file(file)) : static_cast<std::int64_t>(fs::file_size(file));
  }
  return total;
}

}  // namespace framegate
