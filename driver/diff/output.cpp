#include "diff/output.h"

#include <array>

#include "base/json.h"

namespace framegate {
namespace {

constexpr std::array verdict_names{"same", "changed", "added", "missing", "error"};

const char* name_of(FileVerdict verdict) {
  return verdict_names.at(static_cast<size_t>(verdict));
}

std::string count_of(int64_t pixels) {
  return fmt::format("{} {}", pixels, pixels == 1 ? "pixel differs" : "pixels differ");
}

std::string details(const FileDiff& file) {
  const auto& [same, pixels, expected, actual] = file.comparison;
  std::string text = count_of(pixels);
  if (expected != actual) {
    text = fmt::format("the size was {}x{} and is {}x{}; {}", expected.width, expected.height,
                       actual.width, actual.height, text);
  }
  text += '\n';
  for (const image::Region& region : file.regions) {
    text += fmt::format("  {}x{} at {},{}: {}\n", region.box.width, region.box.height, region.box.x,
                        region.box.y, describe(region));
  }
  if (!file.diff_image.empty()) {
    text += fmt::format("  diff image: {}\n", file.diff_image.string());
  }
  return text;
}

Json encode(image::Size size) {
  return {{"width", size.width}, {"height", size.height}};
}

Json encode(const image::Region& region) {
  Json json{
      {"kind", name_of(region.kind)}, {"x", region.box.x},           {"y", region.box.y},
      {"width", region.box.width},    {"height", region.box.height}, {"pixels", region.pixels}};
  if (region.kind == image::RegionKind::moved) {
    json["dx"] = region.dx;
    json["dy"] = region.dy;
  } else if (region.kind == image::RegionKind::recoloured) {
    json["from"] = region.from;
    json["to"] = region.to;
  }
  json["description"] = describe(region);
  return json;
}

Json encode(const FileDiff& file) {
  Json json;
  if (!file.name.empty()) {
    json["name"] = file.name;
  }
  json["verdict"] = name_of(file.verdict);
  if (file.verdict == FileVerdict::error) {
    json["error"] = file.error;
  } else if (file.verdict == FileVerdict::same || file.verdict == FileVerdict::changed) {
    json["pixels"] = file.comparison.pixels;
    json["regions"] = Json::array();
    for (const image::Region& region : file.regions) {
      json["regions"].push_back(encode(region));
    }
    json["expected"] = encode(file.comparison.expected);
    json["actual"] = encode(file.comparison.actual);
  }
  if (!file.diff_image.empty()) {
    json["diff"] = file.diff_image.string();
  }
  return json;
}

}  // namespace

std::string diff_text(const FileDiff& file) {
  if (file.verdict == FileVerdict::changed) {
    return "changed: " + details(file);
  }
  const int64_t pixels = file.comparison.pixels;
  return pixels == 0 ? "same\n" : fmt::format("same: {}, within the limit\n", count_of(pixels));
}

std::string diff_text(const std::vector<FileDiff>& files) {
  std::string text;
  std::array<int, verdict_names.size()> counts{};
  for (const FileDiff& file : files) {
    ++counts.at(static_cast<size_t>(file.verdict));
    if (file.verdict == FileVerdict::changed) {
      text += fmt::format("changed  {}: {}", file.name, details(file));
    } else if (file.verdict != FileVerdict::same) {
      text += fmt::format("{:<7}  {}\n", name_of(file.verdict),
                          file.verdict == FileVerdict::error ? file.error : file.name);
    }
  }
  text += fmt::format("{} {}", files.size(), files.size() == 1 ? "file" : "files");
  const char* separator = ": ";
  for (size_t index = 0; index < counts.size(); ++index) {
    if (counts.at(index) > 0) {
      text += fmt::format("{}{} {}", std::exchange(separator, ", "), counts.at(index),
                          verdict_names.at(index));
    }
  }
  return text + '\n';
}

std::string diff_json(const FileDiff& file) {
  return to_text(encode(file)) + '\n';
}

std::string diff_json(const std::vector<FileDiff>& files) {
  Json list = Json::array();
  Status worst = Status::pass;
  for (const FileDiff& file : files) {
    list.push_back(encode(file));
    worst = std::max(worst, file.status);
  }
  const char* failure = worst == Status::regression ? "changed" : "error";
  return to_text({{"verdict", worst == Status::pass ? "same" : failure}, {"files", list}}) + '\n';
}

}  // namespace framegate
