// Each metric from run to run, with marks where something else than the app changed.

import { html, svg, urlOf } from "./dom.js";
import { figure, moment, shortCommit, signedPercent } from "./format.js";
import { dot, legend, plot, Scale, upright } from "./plots.js";
import { badge, card, filterBox, LongList } from "./widgets.js";

/** @import { Series, TrendRun, Trends } from "./data.js" */

/**
 * @param {Series} series
 * @param {TrendRun[]} runs
 */
function trendPlot({ name, unit, points }, runs) {
  const scale = new Scale(points.flatMap(({ min, max, value, budget }) => [min, max, value, budget]), 3);
  const x = (/** @type {number} */ run) => `${(100 * (run + 0.5)) / runs.length}%`;
  const marks = points.map(({ run, value, min, max, budget, failed }, index) => {
    const last = points[index - 1] ?? { run, value };
    const tip = `${figure(value, unit)} in run ${run + 1}, ${shortCommit(runs[run].commit)}`;
    const ceiling = scale.y(budget ?? 0);
    return [
      budget !== null &&
        svg("line.budget", { x1: x(run - 0.5), x2: x(run + 0.5), y1: ceiling, y2: ceiling }),
      svg("line.range", { x1: x(run), x2: x(run), y1: scale.y(min), y2: scale.y(max) }),
      svg("line.course", { x1: x(last.run), x2: x(run), y1: scale.y(last.value), y2: scale.y(value) }),
      dot(failed ? "failed" : "point", x(run), scale.y(value), tip),
    ];
  });
  const stride = Math.ceil(runs.length / 10);
  const columns = runs.map(({ moved }, run) => [
    moved.length > 0 && svg("g", {}, svg("title", {}, moved.join("\n")), upright("moved", x(run - 0.5))),
    run % stride === 0 && svg("text.below", { x: x(run), y: "100%", dy: 15 }, `${run + 1}`),
  ]);
  // Dots go over every line.
  const layers = [0, 1, 2, 3].map((layer) => marks.map((parts) => parts[layer]));
  return plot("tall", `${name} over ${runs.length} runs`, scale.rows(), columns, layers);
}

/**
 * @param {Series} series
 * @param {TrendRun[]} runs
 */
function trendCard(series, runs) {
  const [first, last] = [series.points[0].value, series.points[series.points.length - 1].value];
  const change = first === last || first === 0 ? "" : `${signedPercent(last / first - 1)} overall`;
  const amount = html("span.amount", {}, html("small", {}, change), " ", figure(last, series.unit));
  const title = html("div.title", {}, html("strong", {}, series.name), amount);
  return html("section.card", {}, title, trendPlot(series, runs));
}

/**
 * @param {TrendRun} run
 * @param {number} index
 */
function runRow({ id, started, commit, verdict, headline, report, moved }, index) {
  return html(
    "li",
    {},
    html("span.muted", {}, `${index + 1}`),
    html("a", { href: urlOf(report), title: headline }, moment(started) || id),
    html("code", {}, shortCommit(commit)),
    badge(verdict),
    html("span.moves", {}, moved.join("; ")),
  );
}

/** @param {Trends} trends */
export function trendsTab({ runs, series }) {
  const draw = (/** @type {Series} */ one) => trendCard(one, runs);
  const list = new LongList(html("div.trends"), draw, series);
  const filter = filterBox("Filter metrics", (matches) =>
    list.show(series.filter(({ name }) => matches(name))),
  );
  const marks = legend({
    sample: "judged value, over the range of its samples",
    budget: "budget",
    moved: "browser, machine or suite changed",
  });
  const history = card("Runs", html("ol.runs", {}, runs.map(runRow).reverse()));
  const tools = series.length > 0 && html("div.tools", {}, filter, marks);
  return { element: html("div.page", {}, tools, list.element, history) };
}
