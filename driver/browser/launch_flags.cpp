#include "browser/launch_flags.h"

#include <filesystem>

#include "base/text.h"

namespace framegate {

std::vector<std::string> launch_flags(LaunchMode mode, const std::string& profile_folder) {
  const std::vector<std::string> disabled_features = {
      // Every frame of a page in one process, so that one session and one frame reach them all.
      "IsolateOrigins", "site-per-process", "IsolateSandboxedIframes",
      "OriginKeyedProcessesByDefault", "RenderDocument", "BackForwardCache",
      "ProactivelySwapBrowsingInstance",
      // A spare process would start in the middle of a sample.
      "SpareRendererForSitePerProcess",
      // These hold a page's tasks or pixels back until some later frame.
      "DeferRendererTasksAfterInput", "PaintHolding",
      // A frame that follows a scroll would sometimes never be drawn.
      "RasterInducingScroll",
      // Work of the browser's own.
      "Translate", "MediaRouter", "OptimizationHints", "HttpsUpgrades",
      "AutofillServerCommunication", "LocalNetworkAccessChecks"};
  std::vector<std::string> flags = {
      "--headless", "--remote-debugging-pipe", "--user-data-dir=" + profile_folder,
      "--no-startup-window", "--no-first-run", "--disable-features=" + join(disabled_features, ","),
      "--disable-site-isolation-trials", "--disable-field-trial-config",
      // Fewer processes to start, and to copy each frame between.
      "--in-process-gpu", "--enable-features=NetworkServiceInProcess2",
      // Nothing runs but the page.
      "--disable-background-networking", "--disable-component-update", "--disable-sync",
      "--disable-extensions", "--disable-default-apps", "--disable-breakpad", "--disable-quic",
      "--disable-component-extensions-with-background-pages", "--no-proxy-server", "--mute-audio",
      "--password-store=basic", "--disable-hang-monitor",
      // The page runs as if a person watched it.
      "--disable-background-timer-throttling", "--disable-backgrounding-occluded-windows",
      "--disable-renderer-backgrounding", "--disable-ipc-flooding-protection",
      "--disable-popup-blocking", "--allow-pre-commit-input",
      "--autoplay-policy=no-user-gesture-required",
      // The same pixels on every machine and every run.
      "--force-color-profile=srgb", "--disable-gpu", "--enable-unsafe-swiftshader",
      "--hide-scrollbars", "--disable-partial-raster", "--disable-checker-imaging",
      "--disable-smooth-scrolling", "--disable-threaded-animation",
      "--disable-image-animation-resync", "--disable-new-content-rendering-timeout",
      // GIFs and SVG animations stand still, a full page needs no resize, and there is a mouse.
      ("--blink-settings=imageAnimationPolicy=2,mainFrameClipsContent=false,primaryHoverType=2,"
       "availableHoverTypes=2,primaryPointerType=4,availablePointerTypes=4")};
  if (mode.begin_frame) {
    flags.insert(flags.end(),
                 {"--enable-begin-frame-control", "--run-all-compositor-stages-before-draw"});
  }
  // A container has 64 MB by default, which a large page outgrows.
  constexpr std::uintmax_t enough_shared_memory = 512U << 20U;
  std::error_code missing;
  if (std::filesystem::space("/dev/shm", missing).capacity < enough_shared_memory || missing) {
    flags.emplace_back("--disable-dev-shm-usage");
  }
  if (!mode.sandbox) {
    flags.emplace_back("--no-sandbox");
  }
  return flags;
}

}  // namespace framegate
