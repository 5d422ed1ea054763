#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace framegate {

std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string_view trim(std::string_view text);
std::string lower_case(std::string_view text);
std::string replace_all(std::string_view text, std::string_view from, std::string_view to);

// Whether `text` holds one of these lower-case signs, in any case.
bool mentions(std::string_view text, const std::vector<std::string>& signs);

// Without the byte-order mark and carriage returns that some editors save.
std::string plain_lines(std::string_view text);

// The code points of UTF-8 text, each as text.
std::vector<std::string> characters(std::string_view text);

// Puts `prefix` before every line.
std::string indent(std::string_view text, std::string_view prefix = "  ");

// At most about `limit` bytes, cut between characters and marked with an ellipsis.
std::string shorten(std::string_view text, size_t limit = 200);

// One word for a POSIX shell, whatever `text` holds.
std::string shell_quote(std::string_view text);

// `*`, `?` and `[...]` as in a shell. `*` also matches `/`.
bool glob_matches(const std::string& pattern, const std::string& text);

// " Did you mean 'x'?" for the name nearest to `typed`, or nothing if none is near.
std::string suggestion(std::string_view typed, const std::vector<std::string>& names);

std::string_view tool_version();

}  // namespace framegate
