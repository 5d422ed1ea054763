// Which part of the document a still shows.

import { chosenElement } from "./actions.js";
import { queryEverywhere } from "./changes.js";
import { afterShot, boxOf, force } from "./dressing.js";
import { isScroller, isVisible, lineage, scrollersOf, tagOf } from "./elements.js";
import { wrap } from "./natives.js";

/** @param {Element} element */
function scrollsInside(element) {
  return isScroller(element) && element.scrollHeight > element.clientHeight + 1 && /auto|scroll/.test(getComputedStyle(element).overflowY);
}

/** In CSS pixels. */
export function layout() {
  const { scrollWidth, scrollHeight } = document.scrollingElement ?? document.documentElement;
  const { pageLeft = scrollX, pageTop = scrollY, scale = 1 } = window.visualViewport ?? {};
  return {
    view: { x: pageLeft, y: pageTop, width: innerWidth, height: innerHeight },
    page: { x: 0, y: 0, width: Math.max(scrollWidth, innerWidth), height: Math.max(scrollHeight, innerHeight) },
    zoom: scale,
  };
}

function keepScrollPosition() {
  const [left, top] = [scrollX, scrollY];
  afterShot(() => window.scrollTo({ left, top, behavior: "instant" }));
}

/** @param {number} top */
export function scrollPage(top) {
  window.scrollTo({ left: 0, top, behavior: "instant" });
}

let followsScrolling = false;

export function installFraming() {
  wrap(IntersectionObserver.prototype, "observe", (call) => {
    followsScrolling = true;
    return call();
  });
  wrap(EventTarget.prototype, "addEventListener", (call, target, [type]) => {
    followsScrolling ||= /^scroll/.test(type) && (!(target instanceof Element) || target === document.body);
    return call();
  });
}

/** Says whether a script may add to the page as it is scrolled. */
export function beginFullPage() {
  keepScrollPosition();
  for (const element of queryEverywhere("*")) {
    if (getComputedStyle(element).contentVisibility === "auto") {
      force(element, "content-visibility", "visible");
    }
  }
  return followsScrolling || Boolean(window.onscroll ?? document.onscroll);
}

/** A large panel that scrolls in place of the document, and so hides most of its content. */
export function innerPanel() {
  if (layout().page.height > innerHeight + 1) {
    return null;
  }
  const large = (/** @type {Element} */ one) => one.clientWidth * one.clientHeight > (innerWidth * innerHeight) / 5;
  const panel = queryEverywhere("*").find((one) => large(one) && scrollsInside(one) && isVisible(one));
  return panel ? `${tagOf(panel)} (${panel.scrollHeight} px of content in ${panel.clientHeight} px)` : null;
}

/**
 * Fixed and sticky bars that lie over the element, though they are no part of it.
 * @param {Element} element
 */
function barsOver(element) {
  const box = element.getBoundingClientRect();
  const own = lineage(element);
  const bars = new Set();
  const steps = (/** @type {number} */ from, /** @type {number} */ to, /** @type {number} */ size) => {
    const [first, last] = [Math.max(from, 0) + 1, Math.min(to, size) - 1];
    return Array.from({ length: 5 }, (_, at) => first + ((last - first) * at) / 4);
  };
  for (const y of steps(box.top, box.bottom, innerHeight)) {
    for (const x of steps(box.left, box.right, innerWidth)) {
      const above = lineage(document.elementFromPoint(x, y));
      const others = above.includes(element) ? [] : above.filter((one) => !own.includes(one));
      bars.add(others.findLast((one) => /fixed|sticky/.test(getComputedStyle(one).position)));
    }
  }
  // What fills most of the viewport is a dialog, and it is right that it shows.
  return [...bars].filter((bar) => bar && bar.clientWidth * bar.clientHeight < (innerWidth * innerHeight) / 2);
}

/**
 * The scroller that cuts off part of the element, if any does.
 * @param {Element} element
 */
function clipper(element) {
  const box = element.getBoundingClientRect();
  return scrollersOf(element).find((one) => {
    const { top, bottom, left, right } = one.getBoundingClientRect();
    const wider = (box.left < left - 1 || box.right > right + 1) && one.scrollWidth > one.clientWidth + 1;
    return wider || ((box.top < top - 1 || box.bottom > bottom + 1) && scrollsInside(one));
  });
}

/**
 * Brings an element into the open, without scrolling where it already is, so that a hover lasts.
 * @param {Element} [element] the chosen one, unless it is the frame that holds that
 */
export function revealElement(element = chosenElement()) {
  const { top, bottom, left, right, height } = element.getBoundingClientRect();
  if (height > innerHeight + 1 && window !== window.top) {
    return `${tagOf(element)} is taller than its frame`;
  }
  if (height > innerHeight) {
    element.querySelectorAll("[loading=lazy]").forEach((lazy) => lazy.setAttribute("loading", "eager"));
  }
  const outside = top < 0 || left < 0 || bottom > innerHeight || right > innerWidth;
  if (outside || clipper(element) || barsOver(element).length > 0) {
    keepScrollPosition();
    element.scrollIntoView({ block: height > innerHeight ? "start" : "center", inline: "nearest", behavior: "instant" });
    for (let bars = barsOver(element), left = 5; bars.length > 0 && left > 0; bars = barsOver(element), --left) {
      bars.forEach((bar) => {
        force(bar, "opacity", "0");
        force(bar, "visibility", "hidden");
      });
    }
  }
  const cut = clipper(element);
  return cut ? `${tagOf(element)} is larger than ${tagOf(cut)}, which scrolls` : null;
}

/** In the document's coordinates, or null once it has left the document. */
export function chosenBox() {
  const element = chosenElement();
  return element?.isConnected && isVisible(element) ? boxOf(element) : null;
}

/**
 * Where a frame's viewport begins in this document.
 * @param {Element} frame
 */
export function frameOrigin(frame) {
  const { left, top } = frame.getBoundingClientRect();
  const style = getComputedStyle(frame);
  return {
    x: left + scrollX + frame.clientLeft + parseFloat(style.paddingLeft),
    y: top + scrollY + frame.clientTop + parseFloat(style.paddingTop),
  };
}

/** Those out of view that are another origin's, or may hold one. */
function unpaintedFrames() {
  return queryEverywhere("iframe").filter((frame) => {
    const { top, left, bottom, right } = frame.getBoundingClientRect();
    const outOfView = top >= innerHeight || left >= innerWidth || bottom <= 0 || right <= 0;
    return outOfView && isVisible(frame) && (!frame.contentDocument || frame.contentWindow.length > 0);
  });
}

export function hasUnpaintedFrames() {
  return unpaintedFrames().length > 0;
}

/** @type {(() => void)[]} */
let lifted = [];

/**
 * Chromium does not paint another origin's frame while it is out of view, and notices a change of
 * that one frame late. So frames are lifted into view, and put back just before the shot.
 * @param {boolean} lift
 */
export function liftFrames(lift) {
  lifted.reverse().forEach((restore) => restore());
  lifted = [];
  for (const frame of lift ? unpaintedFrames() : []) {
    const { top, left } = frame.getBoundingClientRect();
    // A clipping ancestor would hide it, so the outermost one goes along.
    const clips = (/** @type {Element} */ one) => one !== document.body && one !== document.documentElement && getComputedStyle(one).overflow !== "visible";
    const carrier = lineage(frame).findLast(clips) ?? frame;
    lifted.push(force(carrier, "transition", "none"), force(carrier, "translate", `${-left}px ${-top}px`));
  }
}

/**
 * The elements that show in an area, for naming the one under a change.
 * @param {import("./dressing.js").Box} area
 */
export function elementsIn(area) {
  const boxes = [];
  for (const element of queryEverywhere("*")) {
    const { x, y, width, height } = boxOf(element);
    const overlaps = x < area.x + area.width && y < area.y + area.height && x + width > area.x && y + height > area.y;
    if (overlaps && width > 0 && height > 0 && element.checkVisibility({ visibilityProperty: true })) {
      boxes.push({ name: tagOf(element), x, y, width, height });
    }
  }
  return boxes;
}
