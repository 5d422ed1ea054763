import { find } from "./dom.js";

const STORAGE_KEY = "switchyard.settings";
const DEFAULTS = { theme: "system", accent: "indigo", font_size: "13", cursor: "block" };

const LIGHT_TERMINAL = {
  background: "#ffffff",
  foreground: "#24283a",
  cursor: "#24283a",
  selectionBackground: "#cdd3f7",
  red: "#c62f3e",
  green: "#177c45",
  yellow: "#946200",
  blue: "#2c5fd1",
  magenta: "#8a3fc7",
  cyan: "#0b7589",
};
const DARK_TERMINAL = {
  background: "#12141c",
  foreground: "#d9dce8",
  cursor: "#d9dce8",
  selectionBackground: "#3a4170",
  red: "#f47f88",
  green: "#6fd39a",
  yellow: "#e8c06a",
  blue: "#7fa8fa",
  magenta: "#c99bf5",
  cyan: "#67cfe0",
};

const systemDark = matchMedia("(prefers-color-scheme: dark)");

/**
 * The settings form's values. A switch that is off is absent.
 * @type {Record<string, string>}
 */
let settings = { ...DEFAULTS, ...JSON.parse(localStorage.getItem(STORAGE_KEY) ?? "{}") };

function isDark() {
  return settings.theme === "system" ? systemDark.matches : settings.theme === "dark";
}

function terminalTheme() {
  return isDark() || settings.dark_terminal ? DARK_TERMINAL : LIGHT_TERMINAL;
}

/** @returns {import("@xterm/xterm").ITerminalOptions} */
export function terminalOptions() {
  return {
    fontFamily: '"DejaVu Sans Mono", monospace',
    fontSize: Number(settings.font_size),
    cursorStyle: /** @type {"block" | "bar" | "underline"} */ (settings.cursor),
    drawBoldTextInBrightColors: false,
    theme: terminalTheme(),
  };
}

function applyToPage() {
  const root = document.documentElement;
  root.dataset.theme = isDark() ? "dark" : "light";
  root.dataset.accent = settings.accent;
  root.toggleAttribute("data-compact", Boolean(settings.compact));
  root.style.setProperty("--terminal", terminalTheme().background);
}

/** @param {HTMLElement} dialog */
function bindSections(dialog) {
  const tabs = [...dialog.querySelectorAll("[role=tab]")];
  for (const chosen of tabs) {
    chosen.addEventListener("click", () => {
      for (const tab of tabs) {
        tab.ariaSelected = String(tab === chosen);
        find(`#${tab.getAttribute("aria-controls")}`).hidden = tab !== chosen;
      }
    });
  }
}

/**
 * Applies the saved settings, and each change as it is made.
 * @param {() => void} changed
 */
export function bindSettings(changed) {
  const form = find("#settings form", document, HTMLFormElement);
  for (const input of form.querySelectorAll("input")) {
    input.checked = settings[input.name] === input.value;
  }
  find("select", form, HTMLSelectElement).value = settings.font_size;

  const apply = () => {
    applyToPage();
    changed();
  };
  form.addEventListener("change", () => {
    settings = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, `${value}`]));
    localStorage.setItem(STORAGE_KEY, JSON.stringify(settings));
    apply();
  });
  systemDark.addEventListener("change", apply);
  bindSections(find("#settings"));
  applyToPage();
}
