import { call, describe } from "./api.js";
import { find } from "./dom.js";
import { askForName, askToConfirm, offerPrograms, openForm } from "./forms.js";
import { toast } from "./notices.js";
import { openPalette } from "./palette.js";

/**
 * @typedef {import("./app.js").App} App
 * @typedef {import("./api.js").Session} Session
 */

/** @type {Record<string, (app: App) => void>} */
const PAGE_ACTIONS = {
  overview: () => location.assign("#/"),
  reload: (app) => app.sync.start(),
  reconnect: (app) => (app.snapshot ? app.sync.reconnect() : app.sync.start()),
  settings: () => find("#settings", document, HTMLDialogElement).showModal(),
  "toggle-rail": () => find("#app").toggleAttribute("data-rail-hidden"),
  "new-session": (app) =>
    openForm(
      "new-session",
      async (values) => location.assign(`#/${(await call("POST", "sessions", values)).id}`),
      offerPrograms(app.snapshot?.programs ?? []),
    ),
  palette: (app) =>
    openPalette(app.snapshot?.sessions ?? [], [
      { label: "New session", hint: "Alt N", run: () => perform(app, "new-session") },
      { label: "Show or hide the rail", hint: "Alt R", run: () => perform(app, "toggle-rail") },
      { label: "Settings", hint: "Alt ,", run: () => perform(app, "settings") },
    ]),
};

/**
 * @param {App} app
 * @param {Session} session
 * @param {"right" | "down"} direction
 */
function split(app, session, direction) {
  if (session.tabs.length < 2) {
    toast("Open a second tab to split the view.");
  } else {
    app.workspace.toggleSplit(direction);
    app.render();
  }
}

/** @type {Record<string, (app: App, session: Session, tab: import("./api.js").Tab) => void>} */
const SESSION_ACTIONS = {
  "split-right": (app, session) => split(app, session, "right"),
  "split-down": (app, session) => split(app, session, "down"),
  details: (app) => {
    find("#details").toggleAttribute("hidden");
    app.render();
  },
  prompt: (_, { id }) =>
    openForm("prompt", (values) => call("POST", "turns", { ...values, session: id })),
  "start-session": (_, { id }) =>
    call("POST", `sessions/${id}/start`).catch((error) => toast(describe(error))),
  "rename-session": (_, { id, name }) =>
    askForName("Rename the session", name, (values) => call("PATCH", `sessions/${id}`, values)),
  "stop-session": (_, { id, name }) =>
    askToConfirm(
      { title: `Stop “${name}”?`, detail: "Its programs end. Its transcript is kept.", button: "Stop" },
      () => call("POST", `sessions/${id}/stop`),
    ),
  "delete-session": (_, { id, name }) =>
    askToConfirm(
      {
        title: `Delete “${name}”?`,
        detail: "Its programs end and its transcripts are removed. This cannot be undone.",
        button: "Delete",
      },
      () => call("DELETE", `sessions/${id}`).then(() => location.assign("#/")),
    ),
  "new-tab": (app, { id }) =>
    openForm(
      "new-tab",
      async (values) => {
        const { tabs } = await call("POST", `sessions/${id}/tabs`, values);
        location.assign(`#/${id}/${tabs.at(-1).id}`);
      },
      offerPrograms(app.snapshot?.programs ?? []),
    ),
  "rename-tab": (_, { id }, tab) =>
    askForName("Rename the tab", tab.name, (values) =>
      call("PATCH", `sessions/${id}/tabs/${tab.id}`, values),
    ),
  "close-tab": (_, { id }, tab) =>
    askToConfirm(
      { title: `Close “${tab.name}”?`, detail: "The program in this tab ends.", button: "Close" },
      () => call("DELETE", `sessions/${id}/tabs/${tab.id}`).then(() => location.assign(`#/${id}`)),
    ),
};

/**
 * Does what a button's data-action or a shortcut names.
 * @param {App} app
 * @param {string} action
 */
export function perform(app, action) {
  const { session, route } = app;
  if (action in PAGE_ACTIONS) {
    PAGE_ACTIONS[action](app);
  } else if (session) {
    const tab = session.tabs.find(({ id }) => id === route.tab) ?? session.tabs[0];
    SESSION_ACTIONS[action](app, session, tab);
  }
}
