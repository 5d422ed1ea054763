#pragma once

#include <string>
#include <string_view>

#include "results/results.h"

// Golden files of both kinds. Each function takes the golden's name, whose ending tells the kind.

namespace framegate {

bool is_screen(std::string_view golden);

// The golden for a capture. An image also carries the renderer that made it, so that the record
// travels with every copy and no shared file has to be merged. Throws BadInput.
std::string make_candidate(std::string_view golden, std::string_view capture,
                           const Labels& renderer);

// The hash of the capture that a golden was made from, or "".
std::string origin_hash(std::string_view golden, std::string_view bytes);

// What a golden says of its renderer, if anything.
Labels renderer_of(std::string_view bytes);

// Such as "chromium 155 is now 156", for each part that both name.
Strings renderer_changes(const Labels& then, const Labels& now);

// Throws BadInput unless the bytes are a sound file of the golden's kind.
void require_sound(std::string_view golden, std::string_view bytes);

// Whether a run with these options can tell which goldens no still names.
bool knows_every_golden(const RunOptions& options);

}  // namespace framegate
