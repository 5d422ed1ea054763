// All text reaches the page through these, as text nodes and attribute values, never as markup.

/**
 * @typedef {Node | string | false | null | undefined} Leaf
 * @typedef {Leaf | ChildList} Child
 * @typedef {{forEach(each: (child: Child) => void): void}} ChildList
 * @typedef {Record<string, string | number | boolean | undefined | ((event: any) => void)>} Props
 */

/**
 * @template {Element} Made
 * @param {Made} element
 * @param {string[]} classes
 * @param {Props} props attributes, `onclick` and the like, and `--variables`
 * @param {Child[]} children
 */
function dress(element, classes, props, children) {
  element.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice(2), value);
    } else if (name.startsWith("--")) {
      setVariable(element, name, value);
    } else if (value !== undefined && value !== false) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  return append(element, children);
}

/**
 * @template {Element} Parent
 * @param {Parent} parent
 * @param {Child} child
 */
export function append(parent, child) {
  if (child instanceof Node || typeof child === "string") {
    parent.append(child);
  } else if (child) {
    child.forEach((one) => append(parent, one));
  }
  return parent;
}

/**
 * @param {Element} parent
 * @param {Child[]} children
 */
export function fill(parent, ...children) {
  parent.replaceChildren();
  append(parent, children);
}

/**
 * @param {Element} element
 * @param {string} name
 * @param {unknown} value
 */
export function setVariable(element, name, value) {
  /** @type {HTMLElement} */ (element).style.setProperty(name, String(value));
}

/**
 * @param {string} selector a tag and its classes, such as "div.card.wide"
 * @param {Props} props
 * @param {Child[]} children
 */
export function html(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return dress(document.createElement(tag), classes, props, children);
}

/**
 * @param {string} selector
 * @param {Props} props
 * @param {Child[]} children
 */
export function svg(selector, props = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  return dress(element, classes, props, children);
}

/** @param {string} selector */
export function find(selector) {
  return /** @type {HTMLElement} */ (document.querySelector(selector));
}

/**
 * A relative URL, whatever the path holds.
 * @param {string} path
 */
export function urlOf(path) {
  return path.split("/").filter(Boolean).map(encodeURIComponent).join("/");
}
