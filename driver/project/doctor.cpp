#include "project/doctor.h"

#include <sstream>

#include "async/output.h"
#include "base/error.h"
#include "base/text.h"
#include "fence/fonts.h"
#include "fence/launch.h"

namespace framegate {
namespace {

using State = Diagnosis::State;

// The first line that `script` prints once it has done its trial. It gets Chromium's path on its
// standard input. Throws Broken if it prints nothing.
std::string ask_inside(FenceRequest request, const std::string& script) {
  request.command = {"/bin/sh", "-ec", script};
  Fence fence(request);
  Stream(fence.take_outgoing()).write(fence.chromium() + "\n");
  Stream answer(fence.take_incoming());
  if (!answer.wait_readable(Deadline::after(60s))) {
    throw Broken("it did not answer in 60 s{}", excerpt(fence.log()));
  }
  const std::optional<std::string> line = answer.read_until('\n', 4096);
  if (!line) {
    throw Broken("{}", replace_all(fence.why_ended(), "the worker ", "it "));
  }
  return std::string(trim(*line));
}

Diagnosis examine_chromium(FenceRequest request) {
  request.needs_chromium = true;
  try {
    // Whether its own sandbox starts is for a run to find out; here it only opens an empty page.
    const std::string found = ask_inside(
        request,
        R"(read -r c; "$c" --headless --no-sandbox --disable-gpu --disable-background-networking )"
        R"(--dump-dom about:blank >&2; echo "$("$c" --version | sed 's/ *$//'), $c")");
    if (found.find("headless") == std::string::npos) {
      return {"chromium", State::warning,
              found +
                  ". The headless shell is faster and times frames exactly. Install it, on "
                  "Debian with `apt-get install chromium-headless-shell`"};
    }
    return {"chromium", State::ok, found};
  } catch (const Broken& failure) {
    return {"chromium", State::problem, failure.what()};
  }
}

Diagnosis examine_tmux(const FenceRequest& request) {
  const std::string fix =
      "Terminal scenarios need tmux 3.2 or newer. Install it, on Debian with `apt-get install "
      "tmux`";
  try {
    const std::string found =
        ask_inside(request, R"(tmux -f /dev/null -S "$TMPDIR/trial" new-session -d cat; tmux -V)");
    std::pair<int, int> version;
    char dot = 0;
    std::istringstream text(found.substr(found.find(' ') + 1));
    if (text >> version.first >> dot >> version.second && version < std::pair(3, 2)) {
      return {"tmux", State::problem, fmt::format("{} is too old. {}", found, fix)};
    }
    return {"tmux", State::ok, found};
  } catch (const Broken& failure) {
    return {"tmux", State::problem, fmt::format("{}\n{}", failure.what(), fix)};
  }
}

Diagnosis examine_fonts(FenceKind kind) {
  if (kind == FenceKind::docker || kind == FenceKind::podman) {
    return {"fonts", State::ok, "the image's"};
  }
  const FontSet fonts = installed_fonts();
  if (fonts.missing.empty()) {
    return {"fonts", State::ok, "the pinned set, " + fonts.fingerprint};
  }
  return {"fonts", State::problem,
          fmt::format("/usr/share/fonts lacks {}, so stills would differ from other machines'. On "
                      "Debian, `apt-get install fonts-liberation2 fonts-dejavu-core "
                      "fonts-noto-color-emoji fonts-wqy-microhei`",
                      join(fonts.missing, ", "))};
}

// Leaves `request` with a kind that works, so that the rest can be examined whatever this finds.
Diagnosis examine_fence(FenceRequest& request) {
  try {
    request.kind = choose_fence(request);
    ask_inside(request, "echo");
    return {"fence", request.kind == FenceKind::none ? State::warning : State::ok,
            request.kind == FenceKind::none ? "none: the app can reach all that you can"
                                            : name_of(request.kind)};
  } catch (const Broken& failure) {
    request.kind = FenceKind::none;
    return {"fence", State::problem, failure.what()};
  }
}

}  // namespace

std::vector<Diagnosis> examine_machine(FenceKind kind, const std::string& chromium) {
  const TemporaryFolder folder;
  FenceRequest request{.kind = kind,
                       .root = folder.path(),
                       .suite = folder.path(),
                       .chromium = chromium,
                       .needs_chromium = false};
  // A list's elements are evaluated in order.
  return {examine_fence(request), examine_chromium(request), examine_tmux(request),
          examine_fonts(request.kind)};
}

}  // namespace framegate
