// Compiles the few functions of fmt that the front program calls. Its shared library would bring
// the shared C++ runtime with it, and a fifth more time to each comparison.

#undef FMT_SHARED
#define FMT_HEADER_ONLY
#include <fmt/format.h>

namespace {

using Format = std::string (*)(fmt::string_view, fmt::format_args);
using Print = void (*)(fmt::string_view, fmt::format_args);
using PrintTo = void (*)(std::FILE*, fmt::string_view, fmt::format_args);

[[gnu::used]] const Format keep_format = fmt::vformat;
[[gnu::used]] const Print keep_print = fmt::vprint;
[[gnu::used]] const PrintTo keep_print_to = fmt::vprint;

}  // namespace
