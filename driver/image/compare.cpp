#include "image/compare.h"

#include "image/scan.h"

namespace framegate::image {

Rule parse_rule(std::string_view name) {
  if (name == "default") {
    return Rule::standard;
  }
  if (name == "playwright") {
    return Rule::playwright;
  }
  if (name == "exact") {
    return Rule::exact;
  }
  throw BadInput("Unknown rule '{}'. Use default, playwright or exact.", name);
}

Comparison compare(Png expected, Png actual, const Tolerance& tolerance, Threads threads) {
  const Pair pair(expected, actual);
  const auto foregone = pair.foregone();
  ScanOutput output;
  return foregone ? *foregone : scan(pair, tolerance, threads, output);
}

}  // namespace framegate::image
