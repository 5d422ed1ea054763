import { find, make } from "./dom.js";
import { matches } from "./format.js";

/** @typedef {{ label: string, hint: string, run: () => void }} Entry */

const MOST_SESSIONS = 6;

/**
 * Opens the search over sessions and commands.
 * @param {import("./api.js").Session[]} sessions
 * @param {Entry[]} commands
 */
export function openPalette(sessions, commands) {
  const dialog = find("#palette", document, HTMLDialogElement);
  const input = find("input", dialog, HTMLInputElement);
  /** @type {Entry[]} */
  let entries = [];
  let cursor = 0;

  /** @param {Entry | undefined} entry */
  function choose(entry) {
    dialog.close();
    entry?.run();
  }

  function render() {
    const options = entries.map((entry, index) => {
      const option = make(
        "div",
        { role: "option", "aria-selected": String(index === cursor) },
        entry.label,
        make("span", { class: "muted" }, entry.hint),
      );
      option.onclick = () => choose(entry);
      return option;
    });
    const nothing = make("p", { class: "muted" }, "Nothing found");
    find("[role=listbox]", dialog).replaceChildren(...(options.length > 0 ? options : [nothing]));
  }

  function search() {
    const found = sessions.filter((session) => matches(session, input.value));
    entries = [
      ...found.slice(0, MOST_SESSIONS).map(({ id, name, project }) => ({
        label: name,
        hint: project,
        run: () => location.assign(`#/${id}`),
      })),
      ...commands.filter(({ label }) => label.toLowerCase().includes(input.value.toLowerCase())),
    ];
    cursor = 0;
    render();
  }

  input.value = "";
  input.oninput = search;
  input.onkeydown = (event) => {
    if (event.key === "Enter") {
      event.preventDefault();
      choose(entries[cursor]);
    } else if (event.key === "ArrowDown" || event.key === "ArrowUp") {
      event.preventDefault();
      cursor = (cursor + (event.key === "ArrowDown" ? 1 : entries.length - 1)) % entries.length;
      render();
    }
  };
  search();
  dialog.showModal();
}
