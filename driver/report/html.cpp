#include "report/html.h"

#include "base/text.h"
#include "report/attachments.h"
#include "report/review_list.h"
#include "report/trends.h"
#include "report/wording.h"
#include "results/codec.h"

namespace framegate {

std::string_view report_page_html();
std::string_view report_page_script();
std::string_view report_base_css();
std::string_view report_review_css();
std::string_view report_plots_css();

namespace {

// page/data.js describes the data. It goes in last and holds no "<", so no text in it can be taken
// for a placeholder or for markup.
std::string page(const Json& data) {
  const std::string style =
      fmt::format("{}{}{}", report_base_css(), report_review_css(), report_plots_css());
  std::string html = replace_all(report_page_html(), "/*style*/", style);
  html = replace_all(html, "/*script*/", report_page_script());
  return replace_all(html, "/*data*/", replace_all(to_text(data), "<", "\\u003c"));
}

Json metric_phrases(const Results& results) {
  Json phrases = Json::array();
  for (const MetricResult& metric : results.metrics) {
    phrases.push_back(Json::array({metric.name, metric.paired ? describe_paired(metric) : ""}));
  }
  return phrases;
}

}  // namespace

std::string html_report(const RunFolder& run, const std::vector<TrendRun>& history) {
  Json data = Json::object();
  data["results"] = encode(run.results);
  data["notices"] = renderer_notices(run.results);
  data["paired"] = metric_phrases(run.results);
  data["review"] = review_list(run.results);
  data["approvals"] = approvals(run.results);
  data["attachments"] = attachments(run);
  if (!history.empty()) {
    data["trends"] = trends(history);
  }
  return page(data);
}

std::string html_trends(const std::vector<TrendRun>& history) {
  return page({{"trends", trends(history)}});
}

}  // namespace framegate
