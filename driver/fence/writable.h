#pragma once

#include "fence/view.h"

namespace framegate {

// Lets the app write to the suite's `writable` paths, and leaves the checkout as it is, also where
// such a path does not exist yet. Throws BadInput for a path outside what `view` shows.
void make_writable(View& view, const FenceRequest& request, bool overlays);

}  // namespace framegate
