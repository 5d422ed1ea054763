// Plain facts about one element.

import { getRole } from "dom-accessibility-api";

const unread = "script, style, noscript, template, title";

/** @param {string} text */
export function normalise(text) {
  return text.replace(/[\u200b\u00ad]/g, "").replace(/\s+/g, " ").trim();
}

/**
 * @param {Node} node
 * @returns {Element | null}
 */
export function parentOf(node) {
  return node.parentElement ?? (node.parentNode instanceof ShadowRoot ? node.parentNode.host : null);
}

/**
 * The element and those that it is drawn in, innermost first.
 * @param {Element | null} element
 */
export function lineage(element) {
  const line = [];
  for (let at = element; at; at = at.assignedSlot ?? parentOf(at)) {
    line.push(at);
  }
  return line;
}

/**
 * What a reader would find in it, with its white space as written.
 * @param {Node} node
 * @param {Map<Node, string>} [known]
 * @returns {string}
 */
export function rawText(node, known) {
  if (node instanceof Text) {
    return node.data;
  }
  if (node instanceof HTMLInputElement) {
    return ["button", "submit", "reset"].includes(node.type) ? node.value : "";
  }
  if (node instanceof Element && node.matches(unread)) {
    return "";
  }
  let text = known?.get(node);
  if (text === undefined) {
    text = node instanceof Element && node.shadowRoot ? rawText(node.shadowRoot, known) : "";
    for (let child = node.firstChild; child; child = child.nextSibling) {
      text += rawText(child, known);
    }
    known?.set(node, text);
  }
  return text;
}

/**
 * @param {Element} element
 * @returns {boolean}
 */
export function isVisible(element) {
  if (!element.checkVisibility({ visibilityProperty: true })) {
    const boxless = getComputedStyle(element).display === "contents";
    return boxless && [...element.children].some(isVisible);
  }
  const { width, height } = element.getBoundingClientRect();
  return width > 0 && height > 0;
}

/** @param {Element} element */
export function isEnabled(element) {
  return !element.closest("button:disabled, [aria-disabled=true]") && !element.matches(":disabled");
}

/**
 * A label stands for its field.
 * @param {Element} element
 * @returns {any}
 */
export function fieldOf(element) {
  return element.matches("input, textarea, select") ? element : (element.closest("label")?.control ?? element);
}

/** @param {Element} element */
export function isChecked(element) {
  const field = fieldOf(element);
  return field.checked ?? field.getAttribute("aria-checked") === "true";
}

/**
 * Such as `button#save.primary`.
 * @param {Element} element
 */
export function tagOf(element) {
  const classes = [...element.classList].slice(0, 3).map((name) => `.${name}`);
  return `${element.localName}${element.id ? `#${element.id}` : ""}${classes.join("")}`;
}

/**
 * For an error message.
 * @param {Element} element
 */
export function describe(element) {
  const text = normalise(element.getAttribute("aria-label") ?? rawText(element));
  const role = getRole(element);
  const notes = [role && role !== element.localName && role, !isVisible(element) && "hidden"];
  const said = text && ` "${text.length > 80 ? `${text.slice(0, 80)}…` : text}"`;
  return tagOf(element) + said + notes.map((note) => (note ? ` (${note})` : "")).join("");
}

/**
 * The panels that the element scrolls in, but for the document itself.
 * @param {Element} element
 */
export function scrollersOf(element) {
  const line = lineage(element);
  const fixed = line.findIndex((one) => getComputedStyle(one).position === "fixed");
  return line.slice(1, fixed < 0 ? undefined : fixed + 1).filter(isScroller);
}

/** @param {Element} element */
export function isScroller(element) {
  const own = element !== document.scrollingElement && element !== document.documentElement;
  const passedUp = element === document.body && getComputedStyle(document.documentElement).overflowY === "visible";
  return own && !passedUp && /auto|scroll/.test(getComputedStyle(element).overflow);
}
