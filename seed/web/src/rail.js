import { arrange, find, make, setAttribute, setText } from "./dom.js";
import { age, matches, place } from "./format.js";

/** @typedef {import("./api.js").Session} Session */

const blankRow = make(
  "a",
  { class: "row" },
  make("i", { class: "dot" }),
  make("span", { class: "name" }),
  make("time", {}),
  make("span", { class: "place" }),
);

/** The list of sessions. A row lives as long as its session, and is written only when it changes. */
export class Rail {
  /** @type {Map<string, HTMLElement>} */
  #rows = new Map();
  /** @type {Session[]} */
  #sessions = [];
  #selected = "";
  #filter = find("#filter", document, HTMLInputElement);

  constructor() {
    find(".rail").addEventListener("input", () => this.render(this.#sessions, this.#selected));
  }

  /**
   * @param {Session[]} sessions
   * @param {string} selected
   */
  render(sessions, selected) {
    this.#sessions = sessions;
    this.#selected = selected;
    this.#rows = new Map(sessions.map((session) => [session.id, this.#row(session)]));

    const state = find("#state-filter :checked", document, HTMLInputElement).value;
    const query = this.#filter.value;
    const listed = sessions.filter((one) => (!state || one.state === state) && matches(one, query));
    arrange(
      find("#rows"),
      listed.flatMap((session) => this.#rows.get(session.id) ?? []),
    );

    const total = String(sessions.length);
    const all = listed.length === sessions.length;
    setText(find("#rail-count"), all ? total : `${listed.length} of ${total}`);
    const empty = find("#rail-empty");
    empty.hidden = listed.length > 0;
    setText(empty, all ? "No sessions yet" : "No session matches");
  }

  /** @param {Session} session */
  #row(session) {
    const row = this.#rows.get(session.id) ?? /** @type {HTMLElement} */ (blankRow.cloneNode(true));
    setAttribute(row, "href", `#/${session.id}`);
    setAttribute(row, "data-id", session.id);
    setAttribute(row, "data-state", session.state);
    setAttribute(row, "aria-current", String(session.id === this.#selected));
    const [, name, time, where] = row.children;
    setText(name, session.name);
    setText(time, age(session.updated_at));
    setText(where, place(session));
    return row;
  }
}
