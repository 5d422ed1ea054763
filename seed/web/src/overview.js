import { find, make } from "./dom.js";
import { place } from "./format.js";

/** @typedef {import("./api.js").Session} Session */

const MOST_CARDS = 6;
const MOST_PROJECTS = 6;
const STATES = { running: "Running", stopped: "Stopped", failed: "Failed", lost: "Lost" };

/** @param {Session} session */
function card(session) {
  return make(
    "a",
    { class: "card", href: `#/${session.id}` },
    make("b", {}, session.name),
    make("span", { class: "muted" }, place(session)),
    make("span", { class: "chips" }, ...session.tabs.map((tab) => make("code", {}, tab.name))),
  );
}

/** @param {Session[]} sessions */
function projectBars(sessions) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const { project } of sessions) {
    counts.set(project, (counts.get(project) ?? 0) + 1);
  }
  const largest = [...counts].sort((a, b) => b[1] - a[1]).slice(0, MOST_PROJECTS);
  return largest.flatMap(([project, count]) => [
    make("span", {}, project),
    make("progress", { value: String(count), max: String(sessions.length), "aria-label": project }),
    make("span", { class: "muted" }, String(count)),
  ]);
}

/** @param {Session[]} sessions */
export function renderOverview(sessions) {
  /** @param {string} state */
  const inState = (state) => sessions.filter((session) => session.state === state);
  find("#totals").replaceChildren(
    ...Object.entries(STATES).map(([state, label]) =>
      make(
        "div",
        { class: "card", "data-state": state },
        make("span", { class: "muted" }, make("i", { class: "dot" }), label),
        make("strong", {}, String(inState(state).length)),
      ),
    ),
  );
  find("#cards").replaceChildren(...inState("running").slice(0, MOST_CARDS).map(card));
  find("#projects").replaceChildren(...projectBars(sessions));
}
