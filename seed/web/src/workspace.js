import { arrange, find, make, setAttribute, setText } from "./dom.js";
import { dateAndTime, place } from "./format.js";
import { Pane } from "./pane.js";

/**
 * @typedef {import("./api.js").Session} Session
 * @typedef {{ session: string, tab: string }} Route
 */

/** @type {Record<string, string>} */
const KEYS = { escape: "\x1b", tab: "\t", interrupt: "\x03", up: "\x1b[A", down: "\x1b[B", enter: "\r" };

/** @param {Session} session */
function renderDetails(session) {
  const facts = {
    State: session.state,
    Project: session.project,
    Branch: session.branch,
    Tabs: session.tabs.map((tab) => tab.name).join(", "),
    Created: dateAndTime(session.created_at),
    Changed: dateAndTime(session.updated_at),
    Id: session.id,
  };
  find("#details dl").replaceChildren(
    ...Object.entries(facts).flatMap(([name, value]) => [make("dt", {}, name), make("dd", {}, value)]),
  );
}

/**
 * @param {Session} session
 * @param {string} current
 */
function renderTabs(session, current) {
  const bar = find("#tabs");
  const links = session.tabs.map((tab, index) => {
    const link = bar.children[index] ?? make("a", { role: "tab" });
    setAttribute(link, "href", `#/${session.id}/${tab.id}`);
    setAttribute(link, "aria-selected", String(tab.id === current));
    setText(link, tab.name);
    return link;
  });
  arrange(bar, links);
}

/** The selected session: its header, its tabs, and one pane or two. */
export class Workspace {
  /** @type {Map<string, Pane>} */
  #panes = new Map();
  #split = "";

  constructor() {
    find("#keybar").addEventListener("click", ({ target }) => {
      if (target instanceof HTMLButtonElement) {
        this.panes[0]?.type(KEYS[target.value]);
      }
    });
  }

  get panes() {
    return [...this.#panes.values()];
  }

  /** @param {"right" | "down"} direction */
  toggleSplit(direction) {
    this.#split = this.#split === direction ? "" : direction;
  }

  /**
   * @param {Route} route
   * @param {Session | undefined} session Unknown until the first snapshot.
   */
  render(route, session) {
    find("#workspace").hidden = false;
    const tabs = session?.tabs ?? [];
    const beside = this.#split ? tabs.find((tab) => tab.id !== route.tab) : undefined;
    setAttribute(find("#panes"), "data-split", beside ? this.#split : "");
    const live = !session || session.state === "running";
    const shown = beside ? [route.tab, beside.id] : [route.tab];
    this.#show(route.session, live ? shown : []);
    if (session) {
      setText(find("#session-name"), session.name);
      setText(find("#session-place"), place(session));
      renderTabs(session, route.tab);
      tabs.forEach((tab) => this.#panes.get(`${session.id}/${tab.id}`)?.setLabel(tab.name));
      if (!find("#details").hidden) {
        renderDetails(session);
      }
    }
  }

  close() {
    find("#workspace").hidden = true;
    this.#show("", []);
  }

  /**
   * @param {string} session
   * @param {string[]} tabs
   */
  #show(session, tabs) {
    const before = this.#panes;
    const [focused] = this.panes;
    this.#panes = new Map();
    for (const tab of tabs) {
      const key = `${session}/${tab}`;
      this.#panes.set(key, before.get(key) ?? new Pane(session, tab));
      before.delete(key);
    }
    before.forEach((pane) => pane.dispose());
    arrange(
      find("#panes"),
      this.panes.map((pane) => pane.element),
    );
    this.panes.forEach((pane) => pane.mount());
    if (this.panes[0] !== focused) {
      this.panes[0]?.focus();
    }
  }
}
