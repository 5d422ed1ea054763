#include "image/classify.h"

#include <fmt/core.h>

#include <map>
#include <unordered_map>

namespace framegate::image {
namespace {

constexpr int near_levels = 8;
constexpr int tint_levels = 64;

std::string hex(Pixel pixel) {
  const auto rgb =
      fmt::format("#{:02x}{:02x}{:02x}", channel(pixel, 0), channel(pixel, 1), channel(pixel, 2));
  return alpha(pixel) == 255 ? rgb : fmt::format("{}{:02x}", rgb, alpha(pixel));
}

template <typename Key>
Key heaviest(const std::map<Key, int64_t>& weights) {
  const auto lighter = [](const auto& one, const auto& other) { return one.second < other.second; };
  return weights.empty() ? Key{} : std::ranges::max_element(weights, lighter)->first;
}

template <typename Test>
double share(const std::vector<Sample>& samples, Test test) {
  return static_cast<double>(std::ranges::count_if(samples, test)) /
         static_cast<double>(samples.size());
}

// Whether each colour on one side nearly always goes with one colour on the other.
bool determines(const std::vector<Sample>& samples, Pixel Sample::* from, Pixel Sample::* to) {
  std::unordered_map<Pixel, Pixel> partner;
  return share(samples, [&](const Sample& sample) {
           const Pixel first = partner.try_emplace(sample.*from, sample.*to).first->second;
           return distance(first, sample.*to) <= near_levels;
         }) >= 0.85;
}

bool keeps_shape(const std::vector<Sample>& samples) {
  int either = 0;
  int both = 0;
  for (const Sample& sample : samples) {
    either += (sample.edges_before | sample.edges_after) != 0 ? 1 : 0;
    both += sample.edges_before != 0 && sample.edges_before == sample.edges_after ? 1 : 0;
  }
  return 4 * both >= 3 * either;
}

}  // namespace

void classify(Region& region, const std::vector<Sample>& samples,
              const std::vector<Pixel>& surroundings) {
  if (samples.empty()) {
    return;
  }
  // Weighed by how far they moved, so that text gives its ink and not its blended edges.
  std::map<std::pair<Pixel, Pixel>, int64_t> changes;
  for (const Sample& sample : samples) {
    const int64_t levels = distance(sample.before, sample.after);
    changes[{sample.before, sample.after}] += levels * levels;
  }
  const auto [from, to] = heaviest(changes);
  std::map<Pixel, int64_t> around;
  for (const Pixel pixel : surroundings) {
    ++around[pixel];
  }
  const Pixel ground = heaviest(around);

  const auto all_are = [&](Pixel Sample::* side, Pixel colour) {
    return share(samples, [&](const Sample& sample) { return alike(sample.*side, colour); }) >= 0.9;
  };
  const bool flat = all_are(&Sample::before, from) && all_are(&Sample::after, to);
  const bool was_ground = all_are(&Sample::before, ground) || all_are(&Sample::before, 0);
  const bool is_ground = all_are(&Sample::after, ground) || all_are(&Sample::after, 0);
  const bool tinted = flat && (distance(from, to) <= tint_levels || !(was_ground || is_ground));
  const bool repainted = keeps_shape(samples) && alpha(from) != 0 && alpha(to) != 0 &&
                         determines(samples, &Sample::before, &Sample::after) &&
                         determines(samples, &Sample::after, &Sample::before);
  if (tinted || repainted) {
    region.kind = RegionKind::recoloured;
    region.from = hex(from);
    region.to = hex(to);
  } else if (all_are(&Sample::after, 0) || (is_ground && !was_ground)) {
    region.kind = RegionKind::removed;
  } else if (was_ground) {
    region.kind = RegionKind::added;
  }
}

}  // namespace framegate::image
