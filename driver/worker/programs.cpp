#include "worker/programs.h"

#include <fmt/core.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/shell_words.h"

namespace framegate {
namespace {

std::optional<fs::path> file_of(const std::string& name, Command& command) {
  return name.find('/') == std::string::npos ? find_program(name, command.env["PATH"])
                                             : (command.cwd / name).lexically_normal();
}

}  // namespace

bool drop_shell(const Json& written, Command& command) {
  if (!written.is_string()) {
    return true;
  }
  const auto words = plain_words(plain_text(written));
  if (!words || !file_of(words->front(), command)) {
    return false;
  }
  command.argv = *words;
  return true;
}

void Programs::note(const Json& written, Command command) {
  drop_shell(written, command);
  if (const auto file = file_of(command.argv.at(0), command)) {
    files_.insert(*file);
  }
}

std::string Programs::hashes() const {
  std::string text;
  for (const fs::path& file : files_) {
    if (::access(file.c_str(), R_OK) == 0 && fs::is_regular_file(file)) {
      text += fmt::format("{}  {}\n", sha256(read_file(file)), file.string());
    }
  }
  return text;
}

}  // namespace framegate
