#include <fmt/core.h>

#include "core/inert.h"
#include "core/options.h"

namespace switchyard {
namespace {

constexpr std::string_view usage =
    R"(Fills a Switchyard home with finished sessions. Stop its daemon first.

  --home DIR             the daemon's storage
  --count N              sessions in all, with those already there (1000)
  --transcripts-mib N    output shared among the added sessions (0)
)";

void seed(const Options& options) {
  const size_t total = options.number("count", 1'000'000);
  const size_t transcript_bytes = options.number("transcripts-mib", 4096) << 20U;
  Store store(options.required("home"));
  const Transcripts transcripts(options.text("home"));
  const size_t added = seed_inert_sessions(store, transcripts, total, transcript_bytes);
  fmt::print("kept {}, added {}\n", total - added, added);
}

}  // namespace
}  // namespace switchyard

int main(int argc, char** argv) {
  return switchyard::run_program({argv, static_cast<size_t>(argc)}, switchyard::usage,
                                 {{"home", ""}, {"count", "1000"}, {"transcripts-mib", "0"}},
                                 switchyard::seed);
}
