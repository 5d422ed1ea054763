// The parts of a condition. Each gives a count, and the driver adds those of all frames.

import { describe, fieldOf, isChecked, isEnabled, isVisible, normalise, rawText } from "./elements.js";
import { native } from "./natives.js";
import { find, nearest } from "./targets.js";

/**
 * @typedef {object} Check
 * @property {import("./targets.js").Target} [target]
 * @property {Record<string, any>} [wants] what a match must be like to count
 * @property {string} [js]
 * @property {string} [url] a regular expression
 * @property {string} [title]
 * @property {number} [least] it holds from this count
 * @property {number} [most] to this one
 */

/**
 * An expression, statements, or a function to call.
 * @param {string} source
 * @returns {() => any}
 */
export function compile(source) {
  /** @type {Function} */
  let run;
  try {
    run = native.Function(`return (${source.replace(/;\s*$/, "")}\n)`);
  } catch {
    run = native.Function(source);
  }
  return () => {
    const value = run();
    return typeof value === "function" ? value() : value;
  };
}

/** @param {Element} element */
function hasFocus(element) {
  return /** @type {Document | ShadowRoot} */ (element.getRootNode()).activeElement === element;
}

/**
 * @param {Element} element
 * @param {string | Record<string, string>} wanted
 */
function hasAttribute(element, wanted) {
  return typeof wanted === "string"
    ? element.hasAttribute(wanted)
    : Object.entries(wanted).every(([name, value]) => element.getAttribute(name) === value);
}

// Those that need layout come last.
/** @type {Record<string, (element: Element, wanted: any) => boolean>} */
const tests = {
  attribute: hasAttribute,
  contains: (element, part) => normalise(rawText(element)).includes(normalise(part)),
  equals: (element, text) => normalise(rawText(element)) === normalise(text),
  matches: (element, pattern) => new RegExp(pattern).test(normalise(rawText(element))),
  value: (element, value) => fieldOf(element).value === value,
  focused: (element, focused) => hasFocus(element) === focused,
  checked: (element, checked) => isChecked(element) === checked,
  enabled: (element, enabled) => isEnabled(element) === enabled,
  visible: (element, visible) => isVisible(element) === visible,
};

/**
 * Compiles once, since a Content-Security-Policy allows that only while the driver calls.
 * @param {Check | null} check null where it has no say in this frame
 * @returns {() => number}
 */
export function counter(check) {
  if (check?.js !== undefined) {
    const run = compile(check.js);
    return () => {
      // What the expression reads may not exist yet. That is no answer, so `not` fails too.
      try {
        const value = run();
        return value instanceof Promise ? -1 : Number(Boolean(value));
      } catch {
        return -1;
      }
    };
  }
  const { target, wants = {}, url, title, least = 1, most = null } = check ?? {};
  if (!target) {
    return () =>
      Number(url !== undefined ? new RegExp(url).test(location.href) : title !== undefined && document.title.includes(title));
  }
  const used = Object.keys(tests).filter((key) => key in wants);
  const passes = (/** @type {Element} */ element) => used.every((key) => tests[key](element, wants[key]));
  const oneIsEnough = most === 0 || (most === null && least === 1);
  return () => (oneIsEnough ? Number(find(target).some(passes)) : find(target).filter(passes).length);
}

/**
 * What this frame shows of a check that does not hold as wanted.
 * @param {Check | null} check
 */
export function explain(check) {
  if (check?.js !== undefined) {
    try {
      const value = compile(check.js)();
      return [value instanceof Promise ? "a promise, and `js` takes a plain expression" : `the expression gave ${native.stringify(value)}`];
    } catch (error) {
      return [`the expression threw ${error}`];
    }
  }
  if (!check?.target) {
    return check ? [check.url !== undefined ? `the URL ${location.href}` : `the title "${document.title}"`] : [];
  }
  const found = find(check.target);
  if (found.length === 0) {
    const near = nearest(check.target);
    return near.length > 0 ? [`no match; nearest: ${near.join(", ")}`] : [];
  }
  const { wants = {} } = check;
  const wantsText = ["equals", "contains", "matches"].some((key) => key in wants);
  const state = (/** @type {Element} */ element) => [
    "value" in wants ? ` holding "${fieldOf(element).value}"` : "",
    wantsText && element.matches("input, textarea") ? " (`value` tests what a field holds)" : "",
    wantsText && typeof wants.attribute === "string" ? ` (\`attribute: { ${wants.attribute}: ... }\` tests an attribute's value)` : "",
    "attribute" in wants ? ` with ${[...element.attributes].map(({ name, value }) => `${name}="${value.replace(/(?<=^.{40}).+/s, "…")}"`).join(" ")}` : "",
  ];
  const shown = found.slice(0, 3).map((element) => describe(element) + state(element).join(""));
  return [`${found.length} match${found.length === 1 ? "" : "es"}: ${shown.join(", ")}`];
}
