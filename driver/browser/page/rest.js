// Says, each time that it is asked, what still keeps this document from rest.

import { allRoots, discoverRoots, observeWrites, queryEverywhere } from "./changes.js";
import { applyMasks, applyRules, boxOf, parkAnimations, parkVideos, undress } from "./dressing.js";
import { isVisible, parentOf, tagOf } from "./elements.js";
import { frameIsPending } from "./frames.js";
import { wrapClass } from "./natives.js";
import { advanceTimers, holdTimers, nextTimer } from "./timers.js";
import { workInProgress } from "./work.js";

/** @typedef {{hide: string[], css: string[], mask: any[], fullPage: boolean}} Shot */

/** @type {(() => void) | null} */
let stopObserving = null;
/** @type {Set<Element>} */
const written = new Set();
let changed = false;

/** @param {(Node | null)[]} nodes */
function noteChanges(nodes) {
  for (const node of nodes) {
    const element = node instanceof Element ? node : node && parentOf(node);
    changed = true;
    if (element && written.size < 100) {
      written.add(element);
    }
  }
}

/** @type {FontFace[]} A script may add a face to the document only once it has loaded. */
const scriptedFonts = [];

export function installFonts() {
  wrapClass("FontFace", (face, [, source]) => String(source).includes("url(") && scriptedFonts.push(face));
}

/** A face that only names installed fonts fails where they are absent, and is meant to. */
function failedFonts() {
  const failed = [...document.fonts, ...scriptedFonts].filter((face) => face.status === "error");
  const sheets = failed.length > 0 ? allRoots().flatMap((root) => [...root.styleSheets]) : [];
  const rules = sheets.flatMap((sheet) => {
    try {
      return [...sheet.cssRules].filter((rule) => rule instanceof CSSFontFaceRule);
    } catch {
      return []; // another origin's
    }
  });
  const bare = (/** @type {string} */ family) => family.replace(/["']/g, "");
  const isLocal = (/** @type {FontFace} */ face) => {
    const own = rules.filter(({ style }) => bare(style.getPropertyValue("font-family")) === bare(face.family));
    return own.length > 0 && own.every(({ style }) => !style.getPropertyValue("src").includes("url("));
  };
  return [...new Set(failed.filter((face) => !isLocal(face)).map((face) => bare(face.family)))];
}

/** @param {boolean} fullPage */
function loadingImage(fullPage) {
  /** @type {(HTMLImageElement | HTMLIFrameElement)[]} */
  const lazy = fullPage ? queryEverywhere("img[loading=lazy], iframe[loading=lazy]") : [];
  lazy.forEach((element) => (element.loading = "eager"));
  return queryEverywhere("img[loading=lazy]").find((image) => {
    const box = image.complete ? null : image.getBoundingClientRect();
    return box && box.top < innerHeight && box.bottom > 0 && box.left < innerWidth && box.right > 0 && isShownAt(image, box);
  });
}

/**
 * A lazy image that a scroller clips away is never loaded.
 * @param {Element} image
 * @param {DOMRect} box
 */
function isShownAt(image, box) {
  const root = /** @type {Document | ShadowRoot} */ (image.getRootNode());
  return root.elementsFromPoint(box.left + box.width / 2, Math.max(box.top, 0) + 1).includes(image);
}

/** @param {boolean} fullPage */
function loading(fullPage) {
  // A font that came late would otherwise stay unused, on a slow run alone.
  document.fonts.forEach((face) => {
    if (face.display === "optional" || face.display === "fallback") {
      face.display = "swap";
    }
  });
  const element = parkVideos() ?? loadingImage(fullPage);
  if (document.readyState === "loading") {
    return "the document";
  }
  return element ? tagOf(element) : document.fonts.status === "loading" ? "a web font" : null;
}

/**
 * The first call in a document begins the still there.
 * @param {Shot} shot
 */
export function lookForRest(shot) {
  if (!stopObserving) {
    discoverRoots();
    holdTimers(true);
    stopObserving = observeWrites((records) => noteChanges(records.map(({ target }) => target)));
  }
  const dressed = applyRules(shot);
  noteChanges(parkAnimations());
  const masked = document.documentElement && applyMasks(shot.mask);
  const report = {
    changed: changed || dressed || Boolean(masked),
    loading: loading(shot.fullPage),
    animating: frameIsPending(),
    nextTimer: nextTimer(),
    failedFonts: failedFonts(),
    ...workInProgress(),
  };
  changed = false;
  return report;
}

/** @param {{ms: number, skipping: boolean}} step */
export function advance({ ms, skipping }) {
  return advanceTimers(ms, skipping);
}

/** The elements that were written since the last call, or else those that scripts paint. */
export function takeSuspects() {
  const shown = [...written].filter((element) => element.isConnected && isVisible(element));
  written.clear();
  const suspects = shown.length > 0 ? shown : queryEverywhere("canvas, marquee, iframe").filter(isVisible);
  return suspects.map((element) => ({ name: tagOf(element), ...boxOf(element) }));
}

/** Gives the images that could not be shown. */
export function endStill() {
  stopObserving?.();
  stopObserving = null;
  written.clear();
  changed = false;
  undress();
  holdTimers(false);
  /** @type {HTMLImageElement[]} */
  const images = queryEverywhere("img");
  return images.filter((image) => image.complete && image.currentSrc && image.naturalWidth === 0).map((image) => image.currentSrc);
}
