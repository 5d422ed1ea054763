import { append, html } from "./dom.js";

/** @import { Child } from "./dom.js" */

const good = ["pass", "same", "within", "faster"];

/**
 * The class that colours a verdict.
 * @param {string} verdict
 * @param {string} status
 */
export function tone(verdict, status = verdict) {
  if (status !== "pass") {
    return "bad";
  }
  return good.includes(verdict) ? "good" : "odd";
}

/**
 * @param {string} verdict
 * @param {string} status
 */
export function badge(verdict, status = verdict) {
  return html(`span.badge.${tone(verdict, status)}`, {}, verdict.replace("_", " "));
}

/**
 * Terms and their values. Those without a value are left out.
 * @param {[string, Child][]} pairs
 * @param {string} look
 */
export function facts(pairs, look = "facts") {
  const rows = pairs
    .filter(([, value]) => value)
    .map(([term, value]) => html("div", {}, html("dt", {}, term), html("dd", {}, value)));
  return html(`dl.${look}`, {}, rows);
}

/**
 * @param {string} title
 * @param {Child[]} content
 */
export function card(title, ...content) {
  return html("section.card", {}, html("h2", {}, title), content);
}

/**
 * Makes its body when it is first opened.
 * @param {string} look
 * @param {Child} summary
 * @param {() => Child} body
 */
export function disclosure(look, summary, body) {
  const open = () => details.childElementCount === 1 && append(details, html("div", {}, body()));
  /** @type {HTMLElement} */
  const details = html(`details.${look}`, { ontoggle: open });
  return append(details, html("summary", { onclick: open }, summary));
}

/**
 * @param {string} label
 * @param {(matches: (...texts: string[]) => boolean) => void} changed
 */
export function filterBox(label, changed) {
  return html("input.filter", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    oninput: ({ target }) => {
      const wanted = target.value.trim().toLowerCase();
      changed((...texts) => texts.some((text) => text.toLowerCase().includes(wanted)));
    },
  });
}

/**
 * Draws its items in batches as they come into view, so that thousands cost nothing at the start.
 * @template Item
 */
export class LongList {
  static batch = 60;
  /** @type {Item[]} */
  items = [];
  #observer = new IntersectionObserver((seen) => {
    if (seen.some((one) => one.isIntersecting)) {
      this.elementAt(this.element.childElementCount);
    }
  });

  /**
   * @param {HTMLElement} element
   * @param {(item: Item, index: number) => HTMLElement} draw
   * @param {Item[]} items
   */
  constructor(element, draw, items) {
    this.element = element;
    this.draw = draw;
    this.show(items);
  }

  /** @param {Item[]} items */
  show(items) {
    this.items = items;
    this.element.replaceChildren();
    this.elementAt(0);
  }

  /** @param {number} index */
  elementAt(index) {
    const drawn = this.element.childElementCount;
    if (index >= drawn) {
      const batch = this.items.slice(drawn, index + LongList.batch);
      append(this.element, batch.map((item, offset) => this.draw(item, drawn + offset)));
      this.#observer.disconnect();
      if (this.element.lastElementChild && drawn + batch.length < this.items.length) {
        this.#observer.observe(this.element.lastElementChild);
      }
    }
    return this.element.children.item(index);
  }

  /**
   * Marks one item as the one being shown.
   * @param {number} index
   */
  mark(index) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const item = this.elementAt(index);
    item?.setAttribute("aria-current", "true");
    return item;
  }
}
