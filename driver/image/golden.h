#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "image/png.h"

namespace framegate::image {

// A small PNG with the pixels of `capture`, which also carries sha256(capture.bytes).
// One of under 2 KB does without: the hash would be a real part of its size, and saves no time.
// Throws BadInput.
std::string make_golden(Png capture);

// The sha256() of the capture that make_golden() was given, read without decoding. Nothing for any
// other file, and nothing once the golden's pixel data has been edited or damaged.
std::optional<std::string> capture_hash(std::string_view golden);

}  // namespace framegate::image
