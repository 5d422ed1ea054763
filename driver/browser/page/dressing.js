// What a still changes in the page for the shot only, and takes back afterwards.

import { allRoots, queryEverywhere } from "./changes.js";
import { isVisible, scrollersOf } from "./elements.js";
// @ts-expect-error The bundler gives a style sheet as text.
import maskRules from "./masks.css";
// @ts-expect-error As above.
import stillRules from "./still.css";
import { find } from "./targets.js";

/** @typedef {{x: number, y: number, width: number, height: number}} Box */

/** @type {(() => unknown)[]} */
const undo = [];
/** @type {CSSStyleSheet | null} */
let sheet = null;
/** @type {HTMLElement | null} */
let masks = null;
let maskedBoxes = "";

/** @param {() => unknown} step */
export function afterShot(step) {
  undo.push(step);
}

export function undress() {
  undo.splice(0).reverse().forEach((step) => step());
  sheet = masks = null;
  maskedBoxes = "";
}

/**
 * An inline rule, which no rule of the page can outweigh.
 * @param {any} element
 * @param {string} property
 * @param {string} value
 */
export function force(element, property, value) {
  const { style } = element;
  const hadStyle = element.hasAttribute("style");
  const [old, priority] = [style.getPropertyValue(property), style.getPropertyPriority(property)];
  style.setProperty(property, value, "important");
  const restore = () => {
    style.setProperty(property, old, priority);
    if (!hadStyle && style.length === 0) {
      element.removeAttribute("style");
    }
  };
  afterShot(restore);
  return restore;
}

/**
 * Adopts the shot's rules in each root that lacks them, and says whether any did. A constructed
 * sheet passes any Content-Security-Policy, and important rules in a layer beat all outside one.
 * @param {{hide: string[], css: string[]}} rules
 */
export function applyRules({ hide, css }) {
  const typing = allRoots().some((root) => root.activeElement?.matches(":read-write"));
  const sweeping = queryEverywhere("progress:not([value])").length > 0;
  if (!sheet && (typing || sweeping || hide.length + css.length > 0)) {
    // A selector that the parser would silently drop throws here.
    hide.forEach((selector) => document.createDocumentFragment().querySelector(selector));
    const hiding = hide.map((selector) => `${selector} { visibility: hidden !important; opacity: 0 !important }`);
    sheet = new CSSStyleSheet();
    sheet.replaceSync(`@layer framegate { ${stillRules} ${hiding.join(" ")} } ${css.join(" ")}`);
  }
  const own = sheet;
  const lacking = own ? allRoots().filter((root) => !root.adoptedStyleSheets.includes(own)) : [];
  for (const root of lacking) {
    root.adoptedStyleSheets.push(/** @type {CSSStyleSheet} */ (own));
    afterShot(() => (root.adoptedStyleSheets = root.adoptedStyleSheets.filter((one) => one !== own)));
  }
  return lacking.length > 0;
}

/**
 * @param {string} tag
 * @param {Record<string, string>} styles
 */
function plainElement(tag, styles) {
  const element = document.createElement(tag);
  for (const [property, value] of Object.entries({ all: "initial", display: "block", ...styles })) {
    element.style.setProperty(property, value, "important");
  }
  return element;
}

/**
 * In the document's coordinates, grown to whole pixels.
 * @param {Element} element
 * @returns {Box}
 */
export function boxOf(element) {
  const { left, top, right, bottom } = element.getBoundingClientRect();
  const slack = 1e-3;
  const [x, y] = [Math.floor(left + scrollX + slack), Math.floor(top + scrollY + slack)];
  return { x, y, width: Math.ceil(right + scrollX - slack) - x, height: Math.ceil(bottom + scrollY - slack) - y };
}

/**
 * Without what a panel has scrolled out of sight, where a mask would cover something else.
 * @param {Element} element
 * @returns {Box}
 */
function shownBoxOf(element) {
  const boxes = [element, ...scrollersOf(element)].map(boxOf);
  const x = Math.max(...boxes.map((box) => box.x));
  const y = Math.max(...boxes.map((box) => box.y));
  const right = Math.min(...boxes.map((box) => box.x + box.width));
  const bottom = Math.min(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}

/**
 * Paints over targets and boxes, above dialogs too. Says whether that changed anything.
 * @param {any[]} wanted
 */
export function applyMasks(wanted) {
  /** @type {Box[]} */
  const boxes = wanted
    .flatMap((mask) => ("width" in mask ? [mask] : find(mask).filter(isVisible).map(shownBoxOf)))
    .filter(({ width, height }) => width > 0 && height > 0);
  const key = boxes.map((box) => Object.values(box)).join(" ");
  if (key === maskedBoxes) {
    return false;
  }
  maskedBoxes = key;
  masks?.remove();
  const layer = plainElement("framegate-masks", { position: "absolute", left: "0", top: "0", "pointer-events": "none" });
  // In a closed root, no selector of the page reaches them.
  const root = layer.attachShadow({ mode: "closed" });
  root.adoptedStyleSheets = [new CSSStyleSheet()];
  root.adoptedStyleSheets[0].replaceSync(maskRules);
  root.append(
    ...boxes.map(({ x, y, width, height }) =>
      plainElement("div", {
        position: "absolute",
        left: `${x}px`,
        top: `${y}px`,
        width: `${width}px`,
        height: `${height}px`,
        background: "#ff00ff",
        "forced-color-adjust": "none",
        "pointer-events": "none",
      }),
    ),
  );
  layer.popover = "manual";
  document.documentElement.append(layer);
  layer.showPopover();
  masks = layer;
  afterShot(() => layer.remove());
  return true;
}

/**
 * Played again after the page has dropped its rule, an animation would run for ever.
 * @param {Animation} animation
 */
function isStillAskedFor(animation) {
  const { target, pseudoElement } = /** @type {KeyframeEffect} */ (animation.effect);
  return (
    !(animation instanceof CSSAnimation) ||
    (target !== null && getComputedStyle(target, pseudoElement).animationName.split(", ").includes(animation.animationName))
  );
}

/** Ends the animations that would end, and takes endless ones away. Gives the elements of both. */
export function parkAnimations() {
  const running = allRoots()
    .flatMap((root) => root.getAnimations())
    .filter((one) => one.playState === "running" && one.playbackRate !== 0)
    .filter((one) => one.timeline instanceof DocumentTimeline);
  for (const animation of running) {
    if (Number.isFinite(animation.effect?.getComputedTiming().endTime)) {
      animation.finish();
    } else {
      animation.cancel();
      afterShot(() => isStillAskedFor(animation) && animation.play());
    }
  }
  return running.map((one) => /** @type {KeyframeEffect} */ (one.effect).target);
}

const parkedVideos = new WeakSet();

/** Puts videos that have played on their first frame. Gives one that has yet to show it. */
export function parkVideos() {
  /** @type {HTMLVideoElement[]} */
  const videos = queryEverywhere("video");
  for (const video of videos) {
    const ranByItself = !video.paused || (video.ended && video.played.length > 0);
    if (video.readyState > 0 && (ranByItself || (video.autoplay && video.played.length === 0 && !parkedVideos.has(video)))) {
      video.pause();
      video.currentTime = 0;
      parkedVideos.add(video);
      afterShot(() => video.play().catch(() => {}));
    }
  }
  return videos.find(
    (video) => video.seeking || (video.networkState === video.NETWORK_LOADING && video.readyState < video.HAVE_CURRENT_DATA),
  );
}
