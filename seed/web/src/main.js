import { perform } from "./actions.js";
import { App } from "./app.js";
import { find } from "./dom.js";
import { bindSettings } from "./settings.js";

/** @type {Record<string, string>} */
const ALT_SHORTCUTS = { KeyK: "palette", KeyN: "new-session", KeyR: "toggle-rail", Comma: "settings" };

const app = new App();

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) {
    return;
  }
  target.closest("[data-close]")?.closest("dialog")?.close();
  const action = target.closest("[data-action]")?.getAttribute("data-action");
  if (action) {
    find("#session-menu").hidePopover();
    perform(app, action);
  }
});

// In the capture phase, ahead of the terminal, which would send the key to its program.
document.addEventListener(
  "keydown",
  (event) => {
    if (event.altKey && event.code in ALT_SHORTCUTS && !document.querySelector("dialog[open]")) {
      event.preventDefault();
      event.stopPropagation();
      perform(app, ALT_SHORTCUTS[event.code]);
    }
  },
  true,
);

addEventListener("hashchange", () => app.render());
bindSettings(() => app.workspace.panes.forEach((pane) => pane.restyle()));
// Rendering first lets a direct link start its stream while the snapshot is still on its way.
app.render();
app.sync.start();
