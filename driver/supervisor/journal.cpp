#include "supervisor/journal.h"

#include <fcntl.h>
#include <sys/file.h>

#include <cstring>

#include "base/text.h"
#include "results/codec.h"
#include "results/folder.h"

namespace framegate {

Journal::Journal(const fs::path& folder)
    : path_(folder / journal_file),
      file_(::open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0666)) {
  if (file_.get() < 0) {
    throw Broken("cannot write {}: {}", path_.string(), std::strerror(errno));
  }
  if (::flock(file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw BadInput("the run in {} is still going. Wait for it, or stop it.", folder.string());
  }
}

Journal::Contents Journal::read() {
  std::string text = read_inside(path_.parent_path(), journal_file);
  text.resize(text.rfind('\n') + 1);
  Contents contents;
  Strings mistakes;
  for (const std::string& line : split(trim(text), '\n')) {
    const Json entry = parse_json(line.empty() ? "{}" : line, path_.string());
    if (entry.contains("heading")) {
      contents.heading = {};
      decode(entry.at("heading"), contents.heading, mistakes);
    } else if (entry.contains("outcome")) {
      decode(entry.at("outcome"), contents.outcomes.emplace_back(), mistakes);
    } else {
      mistakes.emplace_back("a line is neither a heading nor an outcome");
    }
  }
  if (!mistakes.empty()) {
    throw BadInput("{} is damaged: {}. Start a new run.", path_.string(), mistakes[0]);
  }
  fs::resize_file(path_, text.size());
  return contents;
}

void Journal::append(const Results& heading) {
  append_line({{"heading", encode(heading)}});
}

void Journal::append(const Outcome& outcome) {
  append_line({{"outcome", encode(outcome)}});
}

void Journal::append_line(const Json& entry) {
  const std::string line = to_text(entry) + "\n";
  const off_t size = ::lseek(file_.get(), 0, SEEK_END);
  for (std::string_view left = line; !left.empty();) {
    const ssize_t count = ::write(file_.get(), left.data(), left.size());
    if (count < 0) {
      const std::string cause = std::strerror(errno);
      fs::resize_file(path_, size);
      throw Broken("cannot write {}: {}", path_.string(), cause);
    }
    left.remove_prefix(count);
  }
}

}  // namespace framegate
