#include "supervisor/host.h"

#include <fmt/chrono.h>
#include <sched.h>
#include <sys/utsname.h>
#include <unistd.h>

#include <cmath>
#include <cstdlib>
#include <fstream>

#include "base/deadline.h"
#include "base/text.h"

namespace framegate {
namespace {

std::string cpu_model() {
  std::ifstream info("/proc/cpuinfo");
  for (std::string line; std::getline(info, line);) {
    if (line.starts_with("model name") || line.starts_with("CPU part")) {
      return std::string(trim(line.substr(line.find(':') + 1)));
    }
  }
  return "";
}

// Arithmetic and scattered memory access, each step waiting on the last.
void anchor_workload(std::vector<std::uint32_t>& table) {
  std::uint32_t state = 1;
  for (int step = 0; step < 200'000; ++step) {
    std::uint32_t& slot = table[(state >> 8U) & (table.size() - 1)];
    state = (state ^ slot) * 1664525U + 1013904223U;
    slot = state;
  }
  [[maybe_unused]] const volatile std::uint32_t kept = state;
}

}  // namespace

Machine this_machine() {
  cpu_set_t allowed{};
  ::sched_getaffinity(0, sizeof allowed, &allowed);
  utsname system{};
  ::uname(&system);
  return {.cpu = cpu_model(),
          .cores = std::max(CPU_COUNT(&allowed), 1),
          .memory_bytes = ::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE),
          .kernel = fmt::format("{} {} {}", system.sysname, system.release, system.machine)};
}

double load_average() {
  double load = 0;
  ::getloadavg(&load, 1);
  return std::round(load * 100) / 100;
}

std::string utc_now() {
  return fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr)));
}

double time_anchor() {
  std::vector<std::uint32_t> table(size_t{1} << 15U);
  Duration fastest = Duration::max();
  for (int round = 0; round < 3; ++round) {
    const Instant start = Clock::now();
    anchor_workload(table);
    fastest = std::min(fastest, Clock::now() - start);
  }
  return std::round(to_ms(fastest) * 1e4) / 1e4;
}

}  // namespace framegate
