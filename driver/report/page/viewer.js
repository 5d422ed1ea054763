// One still: its views, its regions and the controls for both.

import { fill, html } from "./dom.js";
import { cell, loadPicture, textOf } from "./files.js";
import { counted, figure } from "./format.js";
import { Stage } from "./stage.js";

/**
 * @import { Region, Still } from "./data.js"
 * @import { Picture } from "./files.js"
 * @import { Pane } from "./stage.js"
 */

const modes = new Map(
  Object.entries({ side: "Side by side", slider: "Slider", blink: "Blink", diff: "Diff" }),
);
const zoomStep = Math.SQRT2;
const mostSpelledOut = 4;

// These last from one still to the next.
let mode = "side";
let regionsShown = true;

/** @param {string} text with a swatch before each colour that it names */
export function withSwatches(text) {
  return text
    .split(/(#[\da-f]{6}(?:[\da-f]{2})?\b)/)
    .map((part, index) => (index % 2 ? html("span.swatch", { "--colour": part }, part) : part));
}

export class Viewer {
  #zoomLabel = html("button.zoom", { title: "Fit (0)", onclick: () => this.#stage.fit() });
  #stage = new Stage(() => fill(this.#zoomLabel, `${Math.round(100 * this.#stage.zoom)}%`));
  #toolbar = html("div.toolbar");
  /** @type {(Picture | undefined)[]} expected, actual and diff */
  #pictures = [];
  #region = -1;

  /** @param {Still} still */
  constructor(still) {
    this.still = still;
    this.terminal = still.golden.endsWith(".screen");
    const actual = still.actual || still.candidate;
    this.element = html(
      "div.viewer",
      {},
      actual && [this.#toolbar, this.#stage.element],
      html("ol.regions", {}, still.regions.map((region, index) => this.#listed(region, index))),
      this.terminal && textOf(still.diff) && textDifference(textOf(still.diff)),
    );
    if (actual) {
      this.#load([still.expected, actual, this.terminal ? "" : still.diff]);
    }
  }

  /** @returns {Record<string, () => void>} */
  get keys() {
    return {
      ...Object.fromEntries([...modes.keys()].map((name, at) => [at + 1, () => this.#use(name)])),
      "+": () => this.#stage.zoomBy(zoomStep),
      "=": () => this.#stage.zoomBy(zoomStep),
      "-": () => this.#stage.zoomBy(1 / zoomStep),
      0: () => this.#stage.fit(),
      n: () => this.#focus((this.#region + 1) % this.still.regions.length),
      r: () => this.#toggleRegions(),
    };
  }

  /** @param {string[]} files */
  async #load(files) {
    this.#pictures = await Promise.all(files.map((file) => (file ? loadPicture(file) : undefined)));
    this.#use(mode);
    if (this.still.regions.length > 0) {
      this.#stage.scrollTo(this.#boxOf(this.still.regions[0]));
    }
  }

  /** @param {string} wanted */
  #use(wanted) {
    const [expected, actual, diff] = this.#pictures;
    if (!actual) {
      return;
    }
    mode = wanted;
    this.#drawToolbar(Boolean(expected));
    if (expected) {
      this.#stage.show(mode, this.#panes(expected, actual, diff));
    } else {
      this.#stage.show("alone", [{ caption: "Actual", layers: [actual], overlay: this.#outlines() }]);
    }
  }

  /**
   * @param {Picture} expected
   * @param {Picture} actual
   * @param {Picture | undefined} diff
   * @returns {Pane[]}
   */
  #panes(expected, actual, diff) {
    const [before, after] = [html("span.before", {}, "Expected"), html("span.after", {}, "Actual")];
    const overlay = this.#outlines();
    if (mode === "side") {
      return [
        { caption: before, layers: [expected], overlay: this.#outlines(false) },
        { caption: after, layers: [actual], overlay },
      ];
    }
    if (mode === "diff") {
      // A diff image has its regions drawn in.
      const caption = diff ? "Red differs, and blue only moved" : "Red cells differ";
      return [{ caption, layers: [diff ?? actual], overlay: !diff && overlay }];
    }
    const slider = html("input", {
      type: "range",
      "aria-label": "Where expected meets actual",
      oninput: ({ target }) => this.#stage.split(target.valueAsNumber / 100),
    });
    this.#stage.split(0.5);
    const caption = [before, mode === "slider" && slider, after];
    return [{ caption, layers: [expected, actual], overlay: [overlay, html("div.handle")] }];
  }

  /** @param {boolean} compared */
  #drawToolbar(compared) {
    const views = [...modes].map(([name, label], index) => {
      const props = { "aria-pressed": `${name === mode}`, title: `${label} (${index + 1})` };
      return html("button", { ...props, onclick: this.keys[index + 1] }, label);
    });
    const outlines = { "aria-pressed": `${regionsShown}`, title: "Regions (r)", onclick: this.keys.r };
    fill(
      this.#toolbar,
      compared && html("div.segments", {}, views),
      this.still.regions.length > 0 && html("div.segments", {}, html("button", outlines, "Regions")),
      html(
        "div.segments.end",
        {},
        html("button", { "aria-label": "Zoom out", onclick: this.keys["-"] }, "−"),
        this.#zoomLabel,
        html("button", { "aria-label": "Zoom in", onclick: this.keys["+"] }, "+"),
      ),
    );
  }

  #toggleRegions() {
    regionsShown = !regionsShown;
    this.#use(mode);
  }

  /** @param {Region} region */
  #boxOf({ x, y, width, height }) {
    const { width: across, height: down } = this.terminal ? cell : { width: 1, height: 1 };
    return { x: x * across, y: y * down, width: width * across, height: height * down };
  }

  #outlines(labelled = true) {
    const { regions } = this.still;
    const spelledOut = regions.length <= mostSpelledOut && !this.terminal;
    return (regionsShown || mode === "diff" ? regions : []).map((region, index) => {
      const { x, y, width, height } = this.#boxOf(region);
      const text = spelledOut ? `${index + 1} ${region.kind}` : `${index + 1}`;
      const props = { "--x": x, "--y": y, "--w": width, "--h": height, title: region.description };
      return html(`div.outline.${colourOf(region)}`, props, labelled && html("b", {}, text));
    });
  }

  /**
   * @param {Region} region
   * @param {number} index
   */
  #listed(region, index) {
    const { x, y, width, height, pixels, description, element } = region;
    const size = this.terminal
      ? counted(pixels, "cell")
      : `${width}×${height} at ${x},${y}${pixels ? ` · ${figure(pixels)} px` : ""}`;
    const button = html(
      `button.${colourOf(region)}`,
      { title: "Zoom to this region (n)", onclick: () => this.#focus(index) },
      html("b", {}, `${index + 1}`),
      html("span", {}, withSwatches(description), " ", element && html("code", {}, element)),
      html("small", {}, size),
    );
    return html("li", {}, button);
  }

  /** @param {number} index */
  #focus(index) {
    const region = this.still.regions[index];
    if (region) {
      this.#region = index;
      this.#stage.zoomTo(this.#boxOf(region));
      this.#stage.element.scrollIntoView({ block: "nearest" });
    }
  }
}

/** @param {Region} region */
function colourOf(region) {
  return region.kind === "moved" ? "moved" : "differs";
}

/** @param {string} text lines that begin with "-" or "+" */
function textDifference(text) {
  const line = (/** @type {string} */ row) =>
    html(row.startsWith("-") ? "del" : "ins", {}, `${row}\n`);
  return html("pre.rows", {}, text.trimEnd().split("\n").map(line));
}
