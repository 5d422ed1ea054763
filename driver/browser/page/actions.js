// Gets one element ready for real input, and does the few things that input cannot.

import { describe, fieldOf, isChecked, isEnabled, isVisible, lineage, normalise, rawText } from "./elements.js";
import { frameIsPending } from "./frames.js";
import { findAll } from "./targets.js";
import { timerWithin } from "./timers.js";

/** @typedef {{x: number, y: number}} Point */

/** @type {Element[]} */
let matches = [];
/** @type {Element} */
let chosen;

export function chosenElement() {
  return chosen;
}

/** @param {import("./targets.js").Target | null} target */
export function match(target) {
  matches = target ? findAll(target) : [];
  return matches.length;
}

export function listMatches() {
  return matches.slice(0, 5).map(describe);
}

/** @param {Point} point */
function elementAt({ x, y }) {
  let hit = document.elementFromPoint(x, y);
  for (let inner = hit; inner; inner = inner === hit ? null : inner) {
    inner = (hit = inner).shadowRoot?.elementFromPoint(x, y) ?? null;
  }
  return hit;
}

/**
 * What would take a click at the point instead of the element, if anything.
 * @param {Element} element
 * @param {Point} point
 */
function obstacle(element, point) {
  const hit = elementAt(point);
  const pressed = element.closest("button, a, [role=button], [role=link]") ?? element;
  if (hit && (lineage(hit).includes(pressed) || fieldOf(hit) === element)) {
    return null;
  }
  return hit ? `covered by ${describe(hit)}` : "outside the viewport";
}

/**
 * The middle of the part that is in the viewport, or an offset from the top left corner.
 * @param {Element} element
 * @param {Point | null} offset
 * @returns {Point}
 */
function aimAt(element, offset) {
  const boxes = [...element.getClientRects()].filter(({ width, height }) => width * height > 0);
  const box = boxes[0] ?? element.firstElementChild?.getBoundingClientRect() ?? new DOMRect();
  if (offset) {
    return { x: box.left + offset.x, y: box.top + offset.y };
  }
  const middle = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ size) =>
    (Math.max(from, 0) + Math.min(to, size)) / 2;
  return { x: middle(box.left, box.right, innerWidth), y: middle(box.top, box.bottom, innerHeight) };
}

/**
 * @param {Element} element
 * @param {Point | null} offset
 */
function reach(element, offset) {
  let point = aimAt(element, offset);
  for (const block of /** @type {const} */ (["center", "end", "start"])) {
    if (!obstacle(element, point)) {
      break;
    }
    element.scrollIntoView({ block, inline: "nearest", behavior: "instant" });
    point = aimAt(element, offset);
  }
  return point;
}

/**
 * Animations that will end, of the element or of what it is drawn in.
 * @param {Element} element
 */
function passingAnimations(element) {
  return lineage(element)
    .flatMap((at) => at.getAnimations())
    .filter((one) => one.playState === "running" && one.playbackRate !== 0)
    .filter((one) => Number.isFinite(one.effect?.getComputedTiming().endTime));
}

/**
 * Takes one of the last matches, and says why it is not ready, or where to aim.
 * @param {{index: number, visible: boolean, enabled: boolean, pointer: boolean,
 *          mayBeCovered: boolean, offset: Point | null, hurry: boolean}} needs
 */
export function choose({ index, visible, enabled, pointer, mayBeCovered, offset, hurry }) {
  chosen = matches[index];
  const refuse = (/** @type {string} */ why) => ({ problem: `${describe(chosen)} is ${why}` });
  if (!chosen.isConnected || (visible && !isVisible(chosen))) {
    return refuse("not visible");
  }
  if (enabled && !isEnabled(fieldOf(chosen))) {
    return refuse("disabled");
  }
  if (!pointer) {
    return {};
  }
  if (hurry) {
    // One that ends later may be a toast's way out.
    passingAnimations(chosen)
      .filter((one) => Number(one.effect?.getComputedTiming().endTime) - Number(one.currentTime) <= 1000)
      .forEach((one) => one.finish());
  }
  const inView = mayBeCovered && elementAt(aimAt(chosen, offset));
  const point = inView ? aimAt(chosen, offset) : reach(chosen, offset);
  const blocked = !mayBeCovered && obstacle(chosen, point);
  const { x, y, width, height } = chosen.getBoundingClientRect();
  // Two frames may be a millisecond apart here, too little to show a slow movement.
  const lively = frameIsPending() || timerWithin(40) || passingAnimations(chosen).length > 0;
  return blocked ? refuse(blocked) : { point, box: [x, y, width, height], lively };
}

/**
 * Where a point of a frame lies in the document that holds the frame.
 * @param {Element} frame
 * @param {Point} inner
 */
export function throughFrame(frame, inner) {
  const style = getComputedStyle(frame);
  const offset = {
    x: frame.clientLeft + parseFloat(style.paddingLeft) + inner.x,
    y: frame.clientTop + parseFloat(style.paddingTop) + inner.y,
  };
  const point = reach(frame, offset);
  const blocked = obstacle(frame, point);
  return blocked ? { problem: `its frame is ${blocked}` } : { point };
}

export function focus() {
  fieldOf(chosen).focus();
}

/**
 * Selects what the field holds, and says whether typing must replace it.
 * @param {string} value
 */
export function prepareFill(value) {
  const field = fieldOf(chosen);
  const typed = field.matches("textarea, input:not([type=checkbox], [type=radio], [type=file], [type=submit], [type=button])");
  if ((!typed && !field.isContentEditable) || field.readOnly) {
    throw new Error(`${describe(field)} takes no text`);
  }
  field.focus();
  if (["color", "date", "time", "datetime-local", "month", "week", "range"].includes(field.type)) {
    Reflect.set(HTMLInputElement.prototype, "value", value, field);
    if (field.value !== value.toLowerCase() && field.value !== value) {
      throw new Error(`${describe(field)} does not take the value "${value}"`);
    }
    announceChange(field);
    return false;
  }
  if (typed) {
    field.select();
  } else {
    getSelection()?.selectAllChildren(field);
  }
  return true;
}

/** @param {Element} field */
function announceChange(field) {
  field.dispatchEvent(new Event("input", { bubbles: true, composed: true }));
  field.dispatchEvent(new Event("change", { bubbles: true }));
}

/**
 * Chooses by value or label. Says what is wrong, while an option is missing.
 * @param {string[]} wanted
 */
export function selectOptions(wanted) {
  const list = fieldOf(chosen);
  if (!(list instanceof HTMLSelectElement)) {
    throw new Error(`${describe(list)} is not a <select>: click it, and then its option`);
  }
  const options = [...list.options];
  const picked = wanted.map(
    (text) => options.find((one) => one.value === text) ?? options.find((one) => normalise(one.label) === normalise(text)),
  );
  if (picked.includes(undefined)) {
    return `its options are: ${options.map((one) => one.label).join(", ")}`;
  }
  options.forEach((one) => (one.selected = picked.includes(one)));
  announceChange(list);
  return null;
}

export function fileInput() {
  return fieldOf(chosen).type === "file" ? fieldOf(chosen) : null;
}

export function checked() {
  return isChecked(chosen);
}

/** @param {string} [attribute] */
export function read(attribute) {
  if (attribute !== undefined) {
    return chosen.getAttribute(attribute);
  }
  return chosen.matches("input, textarea, select") ? fieldOf(chosen).value : normalise(rawText(chosen));
}

/** @param {{inside: boolean, to?: string, x?: number, y?: number}} where */
export function scroll({ inside, to, x, y }) {
  const scroller = inside ? chosen : (document.scrollingElement ?? document.documentElement);
  if (to === undefined && x === undefined && y === undefined) {
    scroller.scrollIntoView({ block: "center", behavior: "instant" });
  } else {
    const top = to === undefined ? y : to === "top" ? 0 : scroller.scrollHeight;
    scroller.scrollTo({ left: x, top, behavior: "instant" });
  }
}

/**
 * Offers text as a paste. True where this frame has the focus and the page did not handle it.
 * @param {string} text
 */
export function paste(text) {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) {
    focused = focused.shadowRoot.activeElement;
  }
  if (!document.hasFocus() || !focused || focused instanceof HTMLIFrameElement) {
    return false;
  }
  const clipboardData = new DataTransfer();
  clipboardData.setData("text/plain", text);
  const details = { clipboardData, bubbles: true, cancelable: true, composed: true };
  return focused.dispatchEvent(new ClipboardEvent("paste", details));
}
