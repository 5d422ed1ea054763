// The header, the tabs and the keyboard.

import { data, verdictOf } from "./data.js";
import { fill, find, html } from "./dom.js";
import { counted, figure, moment, shortCommit, sum } from "./format.js";
import { metricsTab } from "./metrics.js";
import { reviewTab } from "./review.js";
import { roundsTab } from "./rounds.js";
import { runTab, stillsTab } from "./run.js";
import { trendsTab } from "./trends.js";
import { tone } from "./widgets.js";

/**
 * @import { Results } from "./data.js"
 * @typedef {{element: HTMLElement, keys?: () => Record<string, () => void>}} View
 * @typedef {{name: string, count?: number, make: () => View, view?: View}} Tab
 */

/**
 * @param {string} noun
 * @param {{verdict: string, status: string}[]} parts
 */
function tally(noun, parts) {
  const groups = [...Map.groupBy(parts, ({ verdict, status }) => `${tone(verdict, status)} ${verdict}`)];
  const order = ["bad", "odd", "good"];
  const phrases = order.flatMap((look) =>
    groups
      .filter(([key]) => key.startsWith(look))
      .map(([, same]) => html(`span.${look}`, {}, `${figure(same.length)} ${same[0].verdict}`)),
  );
  return parts.length > 0 && html("p.tally", {}, html("b", {}, noun), phrases);
}

/** @param {Results} results */
function summary({ verdict, run, stills, metrics, scenarios }) {
  const title = verdict + (run.options.advisory && verdict === "regression" ? ", advisory" : "");
  document.title = `${title} · framegate`;
  const failed = scenarios.filter(({ status }) => status !== "pass");
  const about = [
    run.kind !== "full" && `${run.kind} run`,
    shortCommit(run.commit) + (run.base ? ` against ${run.base.name}` : ""),
    moment(run.segments[0]?.started ?? ""),
    `${figure(sum(run.segments.map((segment) => segment.seconds)))} s`,
  ];
  return [
    html(`h1.${tone(verdict)}`, {}, title),
    tally("Scenarios", failed.map(({ status }) => ({ verdict: "failed", status }))),
    tally("Stills", stills),
    tally("Metrics", metrics.map((metric) => ({ verdict: verdictOf(metric), status: metric.status }))),
    html("p.about", {}, about.filter(Boolean).join(" · ")),
    data.notices?.map((notice) => html("p.notice", { role: "note" }, notice)),
  ];
}

/** @returns {Tab[]} failures first */
function allTabs() {
  const { results, review = [], trends } = data;
  const history = trends && { name: "Trends", count: trends.runs.length, make: () => trendsTab(trends) };
  if (!results) {
    return history ? [history] : [];
  }
  const { stills, metrics, turns } = results;
  /** @type {Tab[]} */
  const tabs = [
    { name: "Review", count: review.length, make: () => reviewTab(review, results) },
    ...(history ? [history] : []),
    { name: "Metrics", count: metrics.length, make: () => metricsTab(metrics) },
    { name: "Rounds", count: turns.length, make: () => roundsTab(turns) },
    { name: "Stills", count: stills.length, make: () => stillsTab(stills) },
    { name: "Run", make: () => runTab(results) },
  ];
  return tabs.filter((tab) => tab.count !== 0);
}

const tabs = allTabs();
const help = /** @type {HTMLDialogElement} */ (find("#keys"));
/** @param {Tab} tab */
const hashOf = (tab) => `#${tab.name.toLowerCase()}`;
const currentTab = () => tabs.find((tab) => hashOf(tab) === location.hash) ?? tabs[0];

function showTab() {
  const current = currentTab();
  const links = tabs.map((tab) => {
    const props = { href: hashOf(tab), "aria-current": tab === current && "page" };
    return html("a", props, tab.name, " ", tab.count ? html("small", {}, figure(tab.count)) : "");
  });
  const keys = html("button.help", { onclick: () => help.showModal() }, "Keys ", html("kbd", {}, "?"));
  current.view ??= current.make();
  fill(find("#tabs"), links, current.view.keys && keys);
  fill(find("main"), current.view.element);
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const target = /** @type {HTMLElement} */ (event.target);
  if (target.matches(".filter")) {
    if (event.key === "Enter" || event.key === "Escape") {
      target.blur();
    }
    return;
  }
  const keys = {
    ...currentTab().view?.keys?.(),
    "?": () => help.showModal(),
    "/": () => document.querySelector("input.filter") && find("input.filter").focus(),
  };
  const action = new Map(Object.entries(keys)).get(event.key);
  if (action && !help.open && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    action();
  }
}

const runs = counted(data.trends?.runs.length ?? 0, "run");
fill(find("#summary"), data.results ? summary(data.results) : html("h1", {}, `framegate: ${runs}`));
showTab();
addEventListener("hashchange", showTab);
addEventListener("keydown", onKey);
