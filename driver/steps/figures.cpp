#include "steps/figures.h"

#include "base/text.h"
#include "steps/checks.h"

namespace framegate {
namespace {

double reported_number(const Timeline& timeline, const std::string& path) {
  if (!timeline.figures.contains("json")) {
    throw Broken("cannot read '{}': no command or response in `do` gave any JSON", path);
  }
  const Json& reported = timeline.figures.at("json");
  const Json* found = find_path(reported, path);
  if (found == nullptr || !found->is_number()) {
    throw Broken("there is no number at '{}' in {}", path, shorten(to_text(reported), 400));
  }
  return *found;
}

double amount_of(const Json& work, const Timeline& timeline, const fs::path& root) {
  if (work.contains("json")) {
    return reported_number(timeline, work.at("json"));
  }
  if (work.contains("count")) {
    return work.at("count");
  }
  const fs::path file = root / plain_text(work.at("file"));
  if (!fs::is_regular_file(file)) {
    throw Broken("cannot take a throughput from {}: there is no such file", file.string());
  }
  return static_cast<double>(fs::file_size(file));
}

}  // namespace

void note_json(Timeline& timeline, std::string_view text) {
  if (timeline.wanted.contains("json")) {
    if (std::optional<Json> json = json_in(text)) {
      timeline.figures["json"] = std::move(*json);
    }
  }
}

std::string figure_needed(const Json& value) {
  if (value.is_string()) {
    return value;
  }
  return value.contains("throughput") ? figure_needed(value.at("throughput")) : value.begin().key();
}

double read_figure(const Json& value, const Timeline& timeline, Duration elapsed,
                   const fs::path& root) {
  if (value.contains("json")) {
    return reported_number(timeline, value.at("json"));
  }
  if (value.contains("throughput")) {
    return amount_of(value.at("throughput"), timeline, root) / to_ms(elapsed) * 1000;
  }
  if (!timeline.figures.contains(plain_text(value))) {
    throw Broken("no step in `do` gave a {}", plain_text(value));
  }
  return timeline.figures.at(plain_text(value));
}

}  // namespace framegate
