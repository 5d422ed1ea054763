// The lists of everything, and the run's own circumstances.

import { html } from "./dom.js";
import { fileList } from "./files.js";
import { figure, moment } from "./format.js";
import { badge, card, facts, filterBox, LongList } from "./widgets.js";

/** @import { Results, Run, Scenario, Still } from "./data.js" */

/** @param {Still[]} all */
export function stillsTab(all) {
  const stills = all.toSorted((a, b) => Number(a.verdict === "same") - Number(b.verdict === "same"));
  const draw = (/** @type {Still} */ still) =>
    html(
      "div.row",
      {},
      html("strong", {}, still.name),
      html("small", {}, still.message || still.golden),
      badge(still.verdict, still.status),
    );
  const list = new LongList(html("div.card.list"), draw, stills);
  const filter = filterBox("Filter stills", (matches) =>
    list.show(stills.filter((still) => matches(still.name, still.scenario, still.verdict))),
  );
  return { element: html("div.page", {}, html("div.tools", {}, filter), list.element) };
}

/** @param {Run["options"]} options those that were given */
function optionsOf(options) {
  const usual = ["false", '""', "[]", "{}"];
  return Object.entries(options)
    .map(([name, value]) => [name, JSON.stringify(value)])
    .filter(([name, value]) => !usual.includes(value) && (name !== "repeat" || value !== "1"))
    .map(([name, value]) => (value === "true" ? name : `${name} ${value}`))
    .join(", ");
}

/** @param {Run} run */
function circumstances(run) {
  const { machine, segments, base } = run;
  const anchor = segments.flatMap((segment) => segment.anchor_ms).sort((a, b) => a - b);
  const stretches = segments.map(({ started, seconds, load_before: before, load_after: after }) =>
    html("div", {}, `${moment(started)}, ${figure(seconds)} s, load ${figure(before)} to ${figure(after)}`),
  );
  const about = facts([
    ["id", run.id],
    ["kind", run.kind],
    ["options", optionsOf(run.options)],
    ["commit", run.commit],
    ["base", base && `${base.name} ${base.commit}`],
    ["suite", run.suite],
    ["suite hash", run.suite_hash.slice(0, 16)],
    ["started", stretches],
  ]);
  const surroundings = facts([
    ["processor", `${machine.cpu}, ${machine.cores} cores`],
    ["memory", `${figure(machine.memory_bytes / 2 ** 30)} GiB`],
    ["kernel", machine.kernel],
    ["anchor", anchor.length > 0 && `${figure(anchor[0])} to ${figure(anchor.at(-1), "ms")}`],
    ["framegate", run.tool],
    ...Object.entries(run.renderer),
  ]);
  return html("div.columns", {}, card("Run", about), card("Machine and renderer", surroundings));
}

/** @param {Scenario} scenario */
function scenarioRow({ name, status, seconds, notes, files }) {
  return html(
    "div.row",
    {},
    html("strong", {}, name),
    html("small", {}, `${figure(seconds)} s`),
    badge(status),
    notes.length + files.length > 0 &&
      html("div.notes", {}, notes.map((note) => html("p", {}, note)), fileList(files)),
  );
}

/**
 * @param {string} title
 * @param {string[][]} rows
 */
function listCard(title, rows) {
  const draw = (/** @type {string[]} */ [name, remark]) =>
    html("div.row", {}, html("strong", {}, name), html("small", {}, remark));
  return rows.length > 0 && card(title, new LongList(html("div.list"), draw, rows).element);
}

/** @param {Results} results */
export function runTab({ run, scenarios, plan, orphans, files }) {
  const excluded = plan.filter((scenario) => scenario.excluded);
  const remark = "no still names it: approve --prune removes it";
  const element = html(
    "div.page",
    {},
    circumstances(run),
    files.length > 0 && card("Logs", fileList(files)),
    listCard("Orphans", run.options.shard ? [] : orphans.map(({ golden }) => [golden, remark])),
    card("Scenarios", new LongList(html("div.list"), scenarioRow, scenarios).element),
    listCard("Not run", excluded.map((scenario) => [scenario.name, scenario.excluded])),
  );
  return { element };
}
