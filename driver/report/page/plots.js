// Plots place things by percentages, so they fill any width and their text keeps its size.

import { html, svg } from "./dom.js";
import { figure, signedPercent } from "./format.js";

/** @import { Metric, Paired } from "./data.js" */

const mostDots = 300;

/** An axis that holds all the values, and begins and ends on round ones. */
export class Scale {
  /**
   * @param {(number | null | undefined)[]} values
   * @param {number} steps about how many
   */
  constructor(values, steps = 4) {
    const known = values.filter((value) => value != null);
    const least = known.reduce((one, other) => Math.min(one, other), known[0] ?? 0);
    const most = known.reduce((one, other) => Math.max(one, other), least);
    // Nearly equal values must not look far apart.
    const margin = Math.max(0, (Math.abs(most) * 0.1 || 1) - (most - least)) / 2;
    const rough = (most - least + 2 * margin) / steps;
    const power = 10 ** Math.floor(Math.log10(rough));
    const step = power * ([1, 2, 5].find((times) => times * power >= rough) ?? 10);
    const first = Math.floor((least < 0 ? least : Math.max(0, least - margin)) / step);
    const last = Math.ceil((most + margin) / step);
    this.ticks = Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step);
    this.low = first * step;
    this.high = last * step;
  }

  /** @param {number} value */
  share(value) {
    return Math.max(0, Math.min(1, (value - this.low) / (this.high - this.low)));
  }

  /** @param {number} value */
  x(value) {
    return `${100 * this.share(value)}%`;
  }

  /** @param {number} value */
  y(value) {
    return `${100 - 100 * this.share(value)}%`;
  }

  /** @param {(tick: number) => string} label */
  columns(label) {
    return this.ticks.map((tick) => [
      upright("grid", this.x(tick)),
      svg("text.below", { x: this.x(tick), y: "100%", dy: 14 }, label(tick)),
    ]);
  }

  rows() {
    return this.ticks.map((tick) => [
      level("grid", this.y(tick)),
      svg("text.beside", { y: this.y(tick), x: -8, dy: 4 }, figure(tick)),
    ]);
  }
}

/**
 * @param {string} look
 * @param {string} x
 */
export function upright(look, x) {
  return svg(`line.${look}`, { x1: x, x2: x, y1: 0, y2: "100%" });
}

/**
 * @param {string} look
 * @param {string} y
 */
export function level(look, y) {
  return svg(`line.${look}`, { x1: 0, x2: "100%", y1: y, y2: y });
}

/**
 * @param {string} look
 * @param {string} cx
 * @param {string} cy
 * @param {string} tip
 */
export function dot(look, cx, cy, tip) {
  return svg(`circle.${look}`, { cx, cy, r: 3.5 }, svg("title", {}, tip));
}

/**
 * @param {string} look
 * @param {string} label
 * @param {import("./dom.js").Child[]} content
 */
export function plot(look, label, ...content) {
  return html(`div.plot.${look}`, {}, svg("svg", { role: "img", "aria-label": label }, content));
}

/**
 * @param {string} look
 * @param {Scale} scale
 * @param {number} from
 * @param {number} to
 */
function band(look, scale, from, to) {
  const width = `${100 * (scale.share(to) - scale.share(from))}%`;
  return svg(`rect.${look}`, { x: scale.x(from), width, height: "100%" });
}

/** @param {Metric} metric */
const baseSamples = (metric) => metric.paired?.blocks.flatMap((block) => block.base) ?? [];

/**
 * Each with its place in the list. Of very many, the extremes and an even choice of the rest.
 * @param {number[]} samples
 */
function thinned(samples) {
  const sorted = [...samples.entries()].sort((one, other) => one[1] - other[1]);
  const stride = Math.ceil(sorted.length / mostDots);
  return sorted.filter((_, rank) => rank % stride === 0 || rank === sorted.length - 1);
}

/** @param {Metric} metric its samples along a line, with the judged value and the budget */
export function stripPlot(metric) {
  const { samples, budget, value = 0, unit } = metric;
  const base = baseSamples(metric);
  const scale = new Scale([...samples, ...base, budget, value], 3);
  const dots = (/** @type {string} */ look, /** @type {number[]} */ list, /** @type {number} */ y) =>
    thinned(list).map(([index, sample]) => {
      const spread = list.length > 1 ? (((index * 0.618) % 1) - 0.5) * (base.length ? 20 : 50) : 0;
      return dot(look, scale.x(sample), `${y + spread}%`, `${look} ${figure(sample, unit)}`);
    });
  const failing = metric.higher_is_better ? [scale.low, budget] : [budget, scale.high];
  return plot(
    "strip",
    `Samples of ${metric.name}`,
    scale.columns((tick) => figure(tick)),
    budget !== undefined && [
      band("beyond", scale, failing[0] ?? 0, failing[1] ?? 0),
      upright("budget", scale.x(budget)),
    ],
    dots("base", base, 72),
    dots("sample", samples, base.length > 0 ? 28 : 50),
    upright("value", scale.x(value)),
  );
}

/** @param {Metric} metric its samples in the order taken, which shows warm-up and drift */
export function sequencePlot(metric) {
  const base = baseSamples(metric);
  const scale = new Scale([...metric.samples, ...base]);
  const dots = (/** @type {string} */ look, /** @type {number[]} */ list) =>
    thinned(list).map(([index, sample]) => {
      const tip = `${look} ${index + 1}: ${figure(sample, metric.unit)}`;
      return dot(look, `${(100 * (index + 0.5)) / list.length}%`, scale.y(sample), tip);
    });
  const { budget = NaN } = metric;
  return plot(
    "tall",
    `Samples of ${metric.name} in order`,
    scale.rows(),
    budget >= scale.low && budget <= scale.high && level("budget", scale.y(budget)),
    dots("base", base),
    dots("sample", metric.samples),
  );
}

/**
 * Head over base, against the band in which a change is too small to matter.
 * @param {Paired} paired
 * @param {number} smallestEffect
 */
export function intervalPlot({ ratio = 1, low = 1, high = 1, verdict }, smallestEffect) {
  const widest = 1;
  const ends = [low - 1, Math.min(high - 1, Math.max(widest, ratio)), 2 * smallestEffect];
  const reach = Math.max(...ends.map(Math.abs));
  const scale = new Scale([-reach, reach], 3);
  const label = `${signedPercent(low - 1)} to ${signedPercent(high - 1)}`;
  const look = verdict === "slower" ? "bad" : verdict === "unsure" ? "odd" : "good";
  return plot(
    `strip.${look}`,
    `Against the base: ${label}`,
    band("negligible", scale, -smallestEffect, smallestEffect),
    scale.columns((tick) => signedPercent(tick).replace(".0%", "%")),
    svg("line.interval", { x1: scale.x(low - 1), x2: scale.x(high - 1), y1: "50%", y2: "50%" }),
    dot("estimate", scale.x(ratio - 1), "50%", label),
  );
}

/**
 * Bars from a common zero, or each from where the one before ended.
 * @param {{name: string, from?: number, to: number, colour: number, remark?: string}[]} bars
 */
export function barList(bars) {
  const longest = Math.max(...bars.map((bar) => bar.to)) || 1;
  const rows = bars.map(({ name, from = 0, to, colour, remark = "" }) => [
    html("span", {}, name),
    html("div.track", {}, segment(from / longest, to / longest, colour)),
    html("span.amount", {}, figure(to, "ms"), " ", html("small", {}, remark)),
  ]);
  return html("div.bars", {}, rows);
}

/**
 * @param {number} from a share of its track
 * @param {number} to
 * @param {number} colour
 * @param {string} [title]
 */
export function segment(from, to, colour, title) {
  return html("i", { "--from": from, "--to": to, "--colour": seriesColour(colour), title });
}

/** @param {number} index */
export function seriesColour(index) {
  return `var(--series-${index % 8})`;
}

/** @param {Record<string, string>} marks the class of each mark, and what it means */
export function legend(marks) {
  const items = Object.entries(marks).filter(([, meaning]) => meaning);
  return html("p.legend", {}, items.map(([look, meaning]) => html(`span.${look}`, {}, meaning)));
}
