import { data, verdictOf } from "./data.js";
import { html } from "./dom.js";
import { figure, percent } from "./format.js";
import { barList, intervalPlot, legend, sequencePlot, stripPlot } from "./plots.js";
import { badge, disclosure, facts, filterBox, LongList } from "./widgets.js";

/** @import { Metric } from "./data.js" */

const pairedPhrases = new Map(data.paired);
const base = data.results?.run.base;

/** @param {Metric} metric */
function budgetOf({ budget, unit, higher_is_better: floor }) {
  return budget === undefined ? "no budget" : `${floor ? "floor" : "budget"} ${figure(budget, unit)}`;
}

/** @param {Metric} metric */
export function metricGist(metric) {
  if (metric.value === undefined) {
    return metric.message;
  }
  const paired = verdictOf(metric) === "slower" && pairedPhrases.get(metric.name);
  return `${figure(metric.value, metric.unit)}, ${paired || budgetOf(metric)}`;
}

/** @param {Metric} metric */
export function metricPlots(metric) {
  if (metric.value === undefined) {
    return undefined;
  }
  const { paired } = metric;
  const against = html(
    "div.against",
    {},
    paired?.ratio !== undefined && intervalPlot(paired, base?.smallest_effect ?? 0),
    html("small", {}, pairedPhrases.get(metric.name)),
  );
  return html("div.plots", {}, stripPlot(metric), base && against);
}

/** @param {Metric} metric where the time went */
function parts(metric) {
  const before = new Map(Object.entries(metric.paired?.base_parts ?? {}));
  const bars = Object.entries(metric.parts).map(([name, to], colour) => {
    const remark = before.has(name) ? `base ${figure(before.get(name), "ms")}` : "";
    return { name, to, colour, remark };
  });
  return bars.length > 0 && html("div", {}, html("h3", {}, "Where the time went"), barList(bars));
}

/** @param {Metric} metric */
export function metricDetails(metric) {
  const { unit, summary, noise, paired } = metric;
  const some = (/** @type {number | undefined} */ value) => value !== undefined && figure(value, unit);
  const spread = metric.samples.length > 1 ? summary : undefined;
  const figures = facts(
    [
      [metric.stat, some(metric.value)],
      ["budget", some(metric.budget)],
      ["baseline", some(metric.rule.baseline)],
      ["base", some(paired?.base_value)],
      ["samples", figure(metric.samples.length)],
      ["min", some(spread?.min)],
      ["p50", some(spread?.p50)],
      ["p90", some(spread?.p90)],
      ["p95", some(spread?.p95)],
      ["max", some(spread?.max)],
      ["SD", some(spread?.stddev)],
      ["noise", noise && percent(noise.floor)],
      ["catches", noise && percent(noise.detectable)],
    ],
    "figures",
  );
  const order = spread && html("div", {}, html("h3", {}, "In the order taken"), sequencePlot(metric));
  return [
    metric.message && html("p.remark", {}, metric.message),
    figures,
    html("div.columns", {}, order, parts(metric)),
  ];
}

/** @param {Metric} metric */
function metricRow(metric) {
  const summary = [
    html("div.name", {}, html("strong", {}, metric.name), html("small", {}, metric.scenario)),
    html(
      "div.amount",
      {},
      html("strong", {}, figure(metric.value, metric.unit)),
      html("small", {}, budgetOf(metric)),
    ),
    metricPlots(metric) ?? html("small.plots", {}, metric.message),
    badge(verdictOf(metric), metric.status),
  ];
  return disclosure("metric", summary, () => metricDetails(metric));
}

/** @param {Metric[]} all */
export function metricsTab(all) {
  const metrics = all.toSorted((a, b) => Number(a.status === "pass") - Number(b.status === "pass"));
  const list = new LongList(html("div.card.list"), metricRow, metrics);
  const filter = filterBox("Filter metrics", (matches) =>
    list.show(metrics.filter((metric) => matches(metric.name, metric.scenario, verdictOf(metric)))),
  );
  const marks = legend({
    sample: "sample",
    base: base ? "base's sample" : "",
    value: "judged value",
    beyond: "past the budget",
    negligible: base ? `within ${percent(base.smallest_effect)} of the base` : "",
  });
  return { element: html("div.page", {}, html("div.tools", {}, filter, marks), list.element) };
}
