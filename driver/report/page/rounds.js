// A waterfall for each turn.

import { html } from "./dom.js";
import { counted, figure } from "./format.js";
import { barList, plot, Scale, segment, seriesColour } from "./plots.js";
import { card, disclosure, LongList } from "./widgets.js";

/** @import { Turn } from "./data.js" */

/**
 * In the order reached. Each spans the wait since the one before.
 * @param {Turn} turn
 * @param {string[]} names that have colours
 */
function milestonesOf(turn, names) {
  const reached = Object.entries(turn.milestones).sort((one, other) => one[1] - other[1]);
  return reached.map(([name, to], index) => {
    const from = reached[index - 1]?.[1] ?? 0;
    return { name, from, to, colour: names.indexOf(name), remark: `+${figure(to - from)}` };
  });
}

/**
 * @param {Turn} turn
 * @param {string[]} names
 * @param {Scale} scale
 * @param {boolean} sampled
 */
function turnRow(turn, names, scale, sampled) {
  const milestones = milestonesOf(turn, names);
  const segments = milestones.map(({ name, from, to, colour }) =>
    segment(scale.share(from), scale.share(to), colour, `${name} at ${figure(to, "ms")}`),
  );
  const summary = [
    html("span", {}, turn.label, sampled && html("small", {}, ` #${turn.sample + 1}`)),
    html("div.track", {}, segments),
    html("span.amount", {}, figure(milestones.at(-1)?.to, "ms")),
  ];
  const stages = Object.entries(turn.stages).map(([name, to]) => ({ name, to, colour: 7 }));
  return disclosure("turn", summary, () =>
    html(
      "div.columns",
      {},
      html("div", {}, html("h3", {}, "Milestones, from the turn's start"), barList(milestones)),
      stages.length > 0 &&
        html("div", {}, html("h3", {}, "Server stages: they overlap, and do not add up"), barList(stages)),
    ),
  );
}

/**
 * @param {string} scenario
 * @param {Turn[]} turns
 */
function scenarioCard(scenario, turns) {
  const names = [...new Set(turns.flatMap((turn) => milestonesOf(turn, []).map(({ name }) => name)))];
  const scale = new Scale([0, ...turns.flatMap((turn) => Object.values(turn.milestones))], 5);
  const sampled = turns.some((turn) => turn.sample !== turns[0].sample);
  const keys = names.map((name, index) => html("span", { "--colour": seriesColour(index) }, name));
  const cohorts = Map.groupBy(turns, (turn) => turn.label.replace(/-\d+-\d+$/, ""));
  const lists = [...cohorts].map(([cohort, members]) => [
    html(
      "div.axis",
      {},
      html("h3", {}, cohort, " ", html("small", {}, counted(members.length, "turn"))),
      plot("ruler", "Milliseconds", scale.columns((tick) => figure(tick))),
    ),
    new LongList(html("div"), (turn) => turnRow(turn, names, scale, sampled), members).element,
  ]);
  return card(scenario, html("p.legend", {}, "Each bar ends at its milestone:", keys), lists);
}

/** @param {Turn[]} turns */
export function roundsTab(turns) {
  const scenarios = [...Map.groupBy(turns, (turn) => turn.scenario)];
  return { element: html("div.page", {}, scenarios.map((group) => scenarioCard(...group))) };
}
