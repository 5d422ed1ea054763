// What has been ticked, and the command that approves just that.

import { data } from "./data.js";
import { fill, html } from "./dom.js";
import { figure } from "./format.js";

const argumentOf = new Map(data.approvals);
const metricNames = new Set(data.results?.metrics.map((metric) => metric.name));
/** @type {Set<string>} */
const ticked = new Set();
/** @type {WeakMap<Element, string[]>} */
const namesOf = new WeakMap();

const count = html("strong");
const line = html("code", { id: "command" });
const copyButton = html("button.primary", { title: "Copy (c)", onclick: copyCommand });

/** @param {string[]} names */
const approvable = (names) => names.filter((name) => argumentOf.has(name));

/** Only a page on disk knows where it is. */
function runFolder() {
  if (location.protocol !== "file:") {
    return "RUN_FOLDER";
  }
  const path = decodeURIComponent(new URL(".", location.href).pathname).replace(/(.)\/$/, "$1");
  return /^[\w./-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

function command() {
  const names = [...argumentOf.keys()].filter((name) => ticked.has(name));
  const budgets = names.some((name) => metricNames.has(name));
  // Without a filter, approve would also record the metrics that passed, and stop at an unsettled
  // still.
  const everything =
    !budgets &&
    data.results?.stills.every((still) => still.verdict === "same" || ticked.has(still.name));
  const picks = everything ? [] : names.map((name) => argumentOf.get(name));
  return ["framegate approve", runFolder(), ...(budgets ? ["--budgets"] : []), ...picks].join(" ");
}

/** @param {HTMLInputElement} box */
function refreshBox(box) {
  const names = namesOf.get(box) ?? [];
  box.checked = names.every((name) => ticked.has(name));
  box.indeterminate = !box.checked && names.some((name) => ticked.has(name));
}

function refresh() {
  const shownLength = 2000;
  fill(count, `${figure(ticked.size)} of ${figure(argumentOf.size)} ticked`);
  const text = ticked.size > 0 ? command() : "Tick what is as it should be, to get its command.";
  fill(line, text.length > shownLength ? `${text.slice(0, shownLength)}…` : text);
  line.classList.toggle("hint", ticked.size === 0);
  fill(copyButton, "Copy");
  copyButton.toggleAttribute("disabled", ticked.size === 0);
  document.querySelectorAll("input").forEach((box) => namesOf.has(box) && refreshBox(box));
}

/**
 * Ticks them all, or unticks them if they all are ticked.
 * @param {string[]} candidates
 */
export function toggle(candidates) {
  const names = approvable(candidates);
  const all = names.every((name) => ticked.has(name));
  names.forEach((name) => (all ? ticked.delete(name) : ticked.add(name)));
  refresh();
}

/**
 * @param {string[]} candidates
 * @param {string} label
 * @returns nothing where none of them can be approved
 */
export function tickBox(candidates, label) {
  const names = approvable(candidates);
  if (names.length === 0) {
    return undefined;
  }
  const props = { type: "checkbox", "aria-label": `Approve ${label}`, onchange: () => toggle(names) };
  const box = /** @type {HTMLInputElement} */ (html("input", props));
  namesOf.set(box, names);
  refreshBox(box);
  return box;
}

export async function copyCommand() {
  if (ticked.size === 0) {
    return;
  }
  try {
    await navigator.clipboard.writeText(command());
    fill(copyButton, "Copied");
  } catch {
    fill(line, command());
    getSelection()?.selectAllChildren(line);
    fill(copyButton, "Press Ctrl+C");
  }
}

/** @param {() => void} tickAll */
export function approvalBar(tickAll) {
  refresh();
  const all = html("button", { title: "Tick all that are listed (a)", onclick: tickAll }, "Tick all");
  return argumentOf.size > 0 && html("footer.approval", {}, all, count, line, copyButton);
}
