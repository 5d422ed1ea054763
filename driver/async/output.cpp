#include "async/output.h"

#include <sys/ioctl.h>

#include "base/error.h"
#include "base/text.h"

namespace framegate {

Output::Output(size_t limit)
    : limit_(limit), reader_([this] {
        while (const auto bytes = stream_.read_some()) {
          append(*bytes);
        }
      }) {}

void Output::append(std::string_view bytes) {
  const size_t to_start = std::min(bytes.size(), limit_ / 2 - start_.size());
  start_.append(bytes.substr(0, to_start));
  end_.append(bytes.substr(to_start));
  if (end_.size() > limit_) {
    const size_t excess = end_.size() - limit_ / 2;
    end_.erase(0, excess);
    dropped_ += excess;
  }
  grown_.notify();
}

std::string Output::text() {
  // The reader task may not have had its turn since the last write.
  int waiting = 0;
  if (::ioctl(read_end_, FIONREAD, &waiting) == 0 && waiting > 0) {
    std::string bytes(waiting, '\0');
    bytes.resize(std::max<ssize_t>(::read(read_end_, bytes.data(), bytes.size()), 0));
    append(bytes);
  }
  if (is_whole()) {
    return start_ + end_;
  }
  // Between lines, so that no half of a secret is left that could not be masked.
  const size_t kept = start_.rfind('\n') + 1;
  const size_t skipped = end_.find('\n') + 1;
  return fmt::format("{}[{} bytes left out]\n{}", kept > 0 ? start_.substr(0, kept) : start_ + "…",
                     dropped_ + skipped + (kept > 0 ? start_.size() - kept : 0),
                     end_.substr(skipped));
}

std::string excerpt(std::string_view log) {
  constexpr size_t kept = 10;
  log = trim(log);
  if (log.empty()) {
    return "";
  }
  const std::vector<std::string> lines = split(log, '\n');
  std::string text;
  for (size_t line = 0; line < lines.size(); ++line) {
    if (line < kept || line + kept >= lines.size()) {
      text += "\n  | " + shorten(lines[line], 400);
    } else if (line == kept) {
      text += fmt::format("\n  | ... {} more lines ...", lines.size() - 2 * kept);
    }
  }
  return text;
}

Finished run_command(Command command, Deadline deadline) {
  Output out(size_t{256} << 20U);
  Output err;
  command.descriptors.emplace(STDOUT_FILENO, out.descriptor());
  command.descriptors.emplace(STDERR_FILENO, err.descriptor());
  Child child(command);
  const std::optional<Exit> exit = child.wait(deadline);
  if (!exit) {
    throw Broken("{} did not end in time{}", shorten(join(command.argv, " ")), excerpt(err.text()));
  }
  return {*exit, out.text(), err.text()};
}

}  // namespace framegate
