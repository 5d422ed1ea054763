// Finds the elements that a target names, through open shadow roots.

import { computeAccessibleName, getRole } from "dom-accessibility-api";

import { allRoots } from "./changes.js";
import { describe, isVisible, lineage, normalise, parentOf, rawText } from "./elements.js";
import { withQuickLabels } from "./labels.js";
import { matchesAcrossRoots } from "./selectors.js";

/**
 * @typedef {object} Target
 * @property {string} [css]
 * @property {string} [role]
 * @property {string} [name]
 * @property {string} [label]
 * @property {string} [text]
 * @property {string} [placeholder]
 * @property {string} [test_id]
 * @property {boolean} [exact]
 * @property {Target} [within]
 * @property {number} [nth]
 */

// The library predates these roles.
/** @type {Record<string, string>} */
const laterRoles = { p: "paragraph", meter: "meter", search: "search", blockquote: "blockquote" };

/** @param {Element} element */
function roleOf(element) {
  const password = element instanceof HTMLInputElement && element.type === "password";
  return getRole(element) ?? (password ? "textbox" : laterRoles[element.localName]);
}

/** @param {Element} element */
function nameOf(element) {
  return computeAccessibleName(element, { computedStyleSupportsPseudoElements: true });
}

/** @param {Element} element */
function isExposed(element) {
  const drawn = element instanceof HTMLOptionElement ? element.closest("select") : element;
  const shown = drawn?.checkVisibility({ visibilityProperty: true }) || isVisible(element);
  return shown && !lineage(element).some((at) => at.getAttribute("aria-hidden") === "true");
}

/** @param {Element} element */
function labelsOf(element) {
  const root = /** @type {Document | ShadowRoot} */ (element.getRootNode());
  const ids = element.getAttribute("aria-labelledby")?.split(/\s+/) ?? [];
  const labels = [...ids.map((id) => root.getElementById(id)), ...(Reflect.get(element, "labels") ?? [])];
  // A label that wraps a list would otherwise be named by the list's options too.
  const texts = labels.map((label) => label && rawText(label, new Map([[element, ""]])));
  return [element.getAttribute("aria-label"), ...texts].filter((text) => text !== null);
}

/**
 * @param {string} wanted
 * @param {boolean} [exact]
 * @returns {(text: string) => boolean}
 */
function textTest(wanted, exact) {
  const whole = normalise(wanted);
  const part = whole.toLowerCase();
  return (text) => (exact ? normalise(text) === whole : normalise(text).toLowerCase().includes(part));
}

/**
 * In document order, with a shadow root's content where its host stands.
 * @param {Element} a
 * @param {Element} b
 */
function documentOrder(a, b) {
  /** @type {(node: Node) => Node[]} */
  const hosts = (node) => {
    const root = node.getRootNode();
    return root instanceof ShadowRoot ? [...hosts(root.host), node] : [node];
  };
  const [first, second] = [hosts(a), hosts(b)];
  const level = first.findIndex((node, at) => node !== second[at]);
  if (level < 0 || level >= second.length) {
    return first.length - second.length;
  }
  return first[level].compareDocumentPosition(second[level]) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
}

/** @param {string} selector */
function select(selector) {
  const roots = allRoots().filter((root) => !(root instanceof ShadowRoot) || root.mode === "open");
  if (roots.length === 1) {
    return [...document.querySelectorAll(selector)];
  }
  return roots.flatMap((root) => matchesAcrossRoots(root, selector));
}

/** @param {Target} target */
function candidates(target) {
  if (target.css !== undefined) {
    return select(target.css);
  }
  if (target.test_id !== undefined) {
    return select("[data-testid]");
  }
  if (target.label !== undefined) {
    return select("input, textarea, select, button, output, meter, progress, [aria-label], [aria-labelledby]");
  }
  if (target.role !== undefined) {
    return select(":is(:not(div, span), [role])");
  }
  return select(target.placeholder !== undefined ? "[placeholder]" : "*");
}

/**
 * Alone, `text` names the smallest element that holds it. Beside other keys it narrows them.
 * @param {Element[]} elements
 * @param {Target} target
 * @param {string} text
 */
function withText(elements, target, text) {
  const test = textTest(text, target.exact);
  const known = new Map();
  const holders = elements.filter((element) => test(rawText(element, known)));
  const narrows = target.css ?? target.role ?? target.label ?? target.test_id ?? target.placeholder;
  if (narrows !== undefined) {
    // A row is also named by the whole text of one of its parts.
    const named = (/** @type {Element} */ element) =>
      [...element.querySelectorAll("*")].some((part) => test(rawText(part, known)));
    const whole = new Set(holders);
    return target.exact ? elements.filter((one) => whole.has(one) || named(one)) : holders;
  }
  const outer = new Set(holders.map(parentOf));
  return holders.filter((element) => !outer.has(element));
}

/**
 * @param {Target} target
 * @returns {Element[]}
 */
function search(target) {
  const { role, name, label, text, placeholder, test_id: testId, exact, within } = target;
  let found = candidates(target);
  if (within) {
    const holders = new Set(find(within));
    found = holders.size > 0 ? found.filter((one) => lineage(parentOf(one)).some((at) => holders.has(at))) : [];
  }
  if (testId !== undefined) {
    found = found.filter((element) => element.getAttribute("data-testid") === testId);
  }
  if (placeholder !== undefined) {
    const test = textTest(placeholder, exact);
    found = found.filter((element) => test(element.getAttribute("placeholder") ?? ""));
  }
  if (role !== undefined) {
    found = found.filter((element) => roleOf(element) === role);
  }
  if (text !== undefined) {
    found = withText(found, target, text);
  }
  if (label !== undefined) {
    const test = textTest(label, exact);
    found = found.filter((element) => labelsOf(element).some(test));
  }
  if (role !== undefined) {
    const test = name === undefined ? null : textTest(name, exact);
    found = found.filter((element) => isExposed(element) && (!test || test(nameOf(element))));
  }
  return allRoots().length > 1 ? found.sort(documentOrder) : found;
}

/**
 * Every match in this document, without regard to `nth`.
 * @param {Target} target
 */
export function findAll(target) {
  return withQuickLabels(() => search(target));
}

/** @param {Target} target */
export function find(target) {
  const found = findAll(target);
  const chosen = target.nth === undefined ? null : found.at(target.nth);
  return chosen === null ? found : chosen ? [chosen] : [];
}

/**
 * How alike two texts are, from 0 to 1, by the pairs of letters that they share.
 * @param {string} a
 * @param {string} b
 */
function likeness(a, b) {
  const pairs = (/** @type {string} */ text) =>
    new Set([...text.toLowerCase().slice(0, 200)].map((c, at, all) => c + (all[at + 1] ?? "")));
  const [first, second] = [pairs(a), pairs(b)];
  return (2 * [...first].filter((pair) => second.has(pair)).length) / (first.size + second.size || 1);
}

/**
 * What comes closest to a target that matches nothing.
 * @param {Target} target
 * @returns {string[]}
 */
export function nearest(target) {
  const words = target.name ?? target.label ?? target.text ?? target.placeholder ?? target.test_id;
  const wanted = words ?? target.css ?? target.role ?? "";
  const narrowed = words !== undefined && (target.css || target.role);
  const pool = narrowed ? candidates(target).filter((one) => !target.role || roleOf(one) === target.role) : [];
  /** @type {(element: Element, at: number) => {element: Element, score: number}} */
  const rate = (element, at) => {
    const own = element.childElementCount === 0 || at < pool.length ? rawText(element) : "";
    const texts = words === undefined
      ? [`#${element.id}`, roleOf(element) ?? "", ...[...element.classList].map((name) => `.${name}`)]
      : [own, ...labelsOf(element), ...["placeholder", "data-testid"].map((key) => element.getAttribute(key) ?? "")];
    const score = Math.max(...texts.map((text) => likeness(normalise(text), wanted)));
    return { element, score: score + (at < pool.length ? 0.4 : 0) };
  };
  const scored = withQuickLabels(() => [...pool, ...select("body *")].slice(0, 20000).map(rate));
  const best = scored.filter(({ score }) => score >= 0.4).sort((a, b) => b.score - a.score);
  return [...new Set(best.slice(0, 20).map(({ element }) => describe(element)))].slice(0, 3);
}
