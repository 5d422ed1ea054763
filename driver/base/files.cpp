#include "base/files.h"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

#include "base/descriptor.h"
#include "base/error.h"

namespace framegate {

std::string read_file(const fs::path& path) {
  const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (file.get() >= 0 && ::fstat(file.get(), &status) == 0) {
    // Files in /proc state no size, so read to the end whatever it says.
    std::string bytes(static_cast<size_t>(status.st_size) + 4096, '\0');
    size_t filled = 0;
    ssize_t count = 0;
    while ((count = ::read(file.get(), &bytes[filled], bytes.size() - filled)) > 0) {
      filled += static_cast<size_t>(count);
      bytes.resize(filled == bytes.size() ? filled * 2 : bytes.size());
    }
    if (count == 0) {
      bytes.resize(filled);
      return bytes;
    }
  }
  throw BadInput("cannot read {}: {}", path.string(), std::strerror(errno));
}

void write_file(const fs::path& path, std::string_view bytes) {
  std::error_code failure;
  if (path.has_parent_path()) {
    fs::create_directories(path.parent_path(), failure);
  }
  const fs::path draft = path.parent_path() / fmt::format(".framegate-{}.tmp", ::gettid());
  ::unlink(draft.c_str());
  Descriptor file(::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  ssize_t count = 0;
  while (file.get() >= 0 && !bytes.empty() &&
         (count = ::write(file.get(), bytes.data(), bytes.size())) > 0) {
    bytes.remove_prefix(static_cast<size_t>(count));
  }
  if (file.get() < 0 || !bytes.empty() || ::close(file.release()) != 0 ||
      ::rename(draft.c_str(), path.c_str()) != 0) {
    const std::string cause = failure ? failure.message() : std::strerror(errno);
    ::unlink(draft.c_str());
    throw Broken("cannot write {}: {}", path.string(), cause);
  }
}

bool stays_inside(const fs::path& relative) {
  return !relative.empty() && relative.is_relative() &&
         std::none_of(relative.begin(), relative.end(),
                      [](const fs::path& part) { return part == ".."; });
}

fs::path program_folder() {
  return fs::read_symlink("/proc/self/exe").parent_path();
}

TemporaryFolder::TemporaryFolder(const fs::path& parent) {
  std::string name = parent / "framegate-XXXXXX";
  if (::mkdtemp(name.data()) == nullptr) {
    throw Broken("cannot make a folder in {}: {}", parent.string(), std::strerror(errno));
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

}  // namespace framegate
