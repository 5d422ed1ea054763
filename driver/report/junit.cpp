#include <pugixml.hpp>

#include <sstream>

#include "base/text.h"
#include "report/report.h"
#include "report/wording.h"

namespace framegate {
namespace {

void set(pugi::xml_node node, const char* name, std::string_view value) {
  node.append_attribute(name) = printable(value).c_str();
}

pugi::xml_node add_group(pugi::xml_node parent, const char* tag, std::string_view name) {
  pugi::xml_node group = parent.append_child(tag);
  set(group, "name", name);
  for (const char* counter : {"tests", "failures", "errors"}) {
    group.append_attribute(counter) = 0;
  }
  return group;
}

void count(pugi::xml_node suite, const char* counter) {
  for (const pugi::xml_node group : {suite, suite.parent()}) {
    group.attribute(counter) = group.attribute(counter).as_int() + 1;
  }
}

pugi::xml_node add_case(pugi::xml_node suite, std::string_view name, Status status,
                        const std::string& text) {
  pugi::xml_node test = suite.append_child("testcase");
  set(test, "classname", suite.attribute("name").value());
  set(test, "name", name);
  count(suite, "tests");
  if (status != Status::pass) {
    const bool regression = status == Status::regression;
    count(suite, regression ? "failures" : "errors");
    pugi::xml_node failure = test.append_child(regression ? "failure" : "error");
    set(failure, "message", split(text, '\n')[0]);
    failure.text() = printable(text).c_str();
  } else if (!text.empty()) {
    test.append_child("system-out").text() = printable(text).c_str();
  }
  return test;
}

}  // namespace

std::string junit_report(const Results& results) {
  pugi::xml_document document;
  const pugi::xml_node root = add_group(document, "testsuites", "framegate");
  if (!results.problems.empty()) {
    const pugi::xml_node suite = add_group(root, "testsuite", "the run");
    int number = 0;
    for (const Problem& problem : results.problems) {
      add_case(suite, fmt::format("problem {}", ++number), problem.status, problem.message);
    }
  }
  std::map<std::string, pugi::xml_node> suites;
  for (const ScenarioResult& scenario : results.scenarios) {
    const pugi::xml_node suite = suites[scenario.name] =
        add_group(root, "testsuite", scenario.name);
    const std::string seconds = fmt::format("{:.3f}", scenario.seconds);
    set(suite, "time", seconds);
    set(add_case(suite, "steps", scenario.status, scenario.message), "time", seconds);
  }
  for (const StillResult& still : results.stills) {
    add_case(suites[still.scenario], "still " + still.name, still.status,
             fmt::format("{}{}{}", name_of(still.verdict), still.message.empty() ? "" : ": ",
                         details(still)));
  }
  for (const MetricResult& metric : results.metrics) {
    add_case(suites[metric.scenario], "metric " + metric.name, metric.status, details(metric));
  }
  std::ostringstream text;
  document.save(text, "  ");
  return text.str();
}

}  // namespace framegate
