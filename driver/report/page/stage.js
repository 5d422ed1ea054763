// Pictures in panes that zoom and scroll as one.

import { fill, html, setVariable } from "./dom.js";

/**
 * @import { Box } from "./data.js"
 * @import { Child } from "./dom.js"
 * @import { Picture } from "./files.js"
 * @typedef {{caption: Child, layers: Picture[], overlay: Child}} Pane
 */

const smallestZoom = 0.05;
const largestZoom = 32;

export class Stage {
  element = html("div.stage");
  /** @type {HTMLElement[]} */
  #viewports = [];
  #width = 1;
  #fitting = true;
  zoom = 1;

  /** @param {() => void} zoomed */
  constructor(zoomed) {
    this.zoomed = zoomed;
    new ResizeObserver(() => this.#fitting && this.fit()).observe(this.element);
  }

  /**
   * Keeps the zoom, and the point that is in the middle.
   * @param {string} mode
   * @param {Pane[]} panes
   */
  show(mode, panes) {
    const centre = this.#centre();
    const pictures = panes.flatMap((pane) => pane.layers);
    this.#width = Math.max(...pictures.map((picture) => picture.width));
    setVariable(this.element, "--width", this.#width);
    setVariable(this.element, "--height", Math.max(...pictures.map((picture) => picture.height)));
    this.element.dataset.mode = mode;
    this.#viewports = panes.map((pane) => this.#viewport(pane));
    const figures = panes.map(({ caption }, index) =>
      html("figure", {}, html("figcaption", {}, caption), this.#viewports[index]),
    );
    fill(this.element, figures);
    this.#set(this.#fitting ? this.#fitted() : this.zoom, centre);
  }

  fit() {
    this.#fitting = true;
    this.#set(this.#fitted(), this.#centre());
  }

  /** @param {number} factor */
  zoomBy(factor) {
    this.#fitting = false;
    this.#set(this.zoom * factor, this.#centre());
  }

  /** @param {Box} box */
  zoomTo(box) {
    const room = this.#viewports[0]?.clientWidth ?? 0;
    this.#fitting = false;
    this.zoom = Math.max(this.#fitted(), Math.min(4, (0.7 * room) / Math.max(box.width, box.height)));
    this.scrollTo(box);
  }

  /** @param {Box} box */
  scrollTo({ x, y, width, height }) {
    this.#set(this.zoom, { x: x + width / 2, y: y + Math.min(height / 2, 100 / this.zoom) });
  }

  /** @param {number} fraction of the width that shows the lower layer */
  split(fraction) {
    setVariable(this.element, "--split", `${100 * fraction}%`);
    this.element.querySelectorAll("input").forEach((input) => (input.valueAsNumber = 100 * fraction));
  }

  #fitted() {
    const small = 200;
    return Math.min(this.#width < small ? 2 : 1, (this.#viewports[0]?.clientWidth ?? 1) / this.#width);
  }

  #centre() {
    const [view] = this.#viewports;
    const left = view?.scrollLeft ?? 0;
    const top = view?.scrollTop ?? 0;
    const width = Math.min(view?.clientWidth ?? 0, this.#width * this.zoom);
    return { x: (left + width / 2) / this.zoom, y: (top + (view?.clientHeight ?? 0) / 2) / this.zoom };
  }

  /**
   * @param {number} zoom
   * @param {{x: number, y: number}} centre
   */
  #set(zoom, centre) {
    this.zoom = Math.max(smallestZoom, Math.min(largestZoom, zoom));
    setVariable(this.element, "--zoom", this.zoom);
    this.element.classList.toggle("enlarged", this.zoom > 1);
    for (const view of this.#viewports) {
      const { clientWidth, clientHeight } = view;
      view.scrollTo(centre.x * this.zoom - clientWidth / 2, centre.y * this.zoom - clientHeight / 2);
    }
    this.zoomed();
  }

  /** @param {Pane} pane */
  #viewport({ layers, overlay }) {
    const drawn = layers.map((picture) => html("div.layer", {}, picture.draw()));
    const sheet = html("div.sheet", {}, drawn, overlay);
    const drag = (/** @type {PointerEvent} */ event) => this.#drag(event, sheet);
    const props = {
      tabindex: 0,
      onpointerdown: drag,
      onpointermove: drag,
      onscroll: (/** @type {{target: HTMLElement}} */ { target }) => this.#follow(target),
      onwheel: (/** @type {WheelEvent} */ event) => {
        if (event.ctrlKey) {
          event.preventDefault();
          this.zoomBy(Math.exp(-Math.max(-25, Math.min(25, event.deltaY)) / 100));
        }
      },
    };
    return html("div.viewport", props, sheet);
  }

  /** @param {HTMLElement} leader */
  #follow(leader) {
    for (const view of this.#viewports) {
      const { scrollLeft, scrollTop } = leader;
      if (Math.abs(view.scrollLeft - scrollLeft) + Math.abs(view.scrollTop - scrollTop) >= 1) {
        view.scrollTo(scrollLeft, scrollTop);
      }
    }
  }

  /**
   * @param {PointerEvent} event
   * @param {HTMLElement} sheet
   */
  #drag(event, sheet) {
    if (event.buttons !== 1 || !sheet.contains(/** @type {Node} */ (event.target))) {
      return;
    }
    if (this.element.dataset.mode === "slider") {
      const { left, width } = sheet.getBoundingClientRect();
      this.split((event.clientX - left) / width);
    } else if (event.pointerType === "mouse") {
      sheet.parentElement?.scrollBy(-event.movementX, -event.movementY);
    }
  }
}
