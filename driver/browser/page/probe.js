// Tells the driver, in the frame that draws it, each change in a measurement's checks.

import { observeTasks, observeWrites, queryEverywhere } from "./changes.js";
import { compile, counter } from "./checks.js";
import { askForFrame, insideFrame, timeSpentWaiting } from "./frames.js";
import { native, nextTask, stamp, tell, wrap } from "./natives.js";
import { responseListeners } from "./work.js";

/** @type {(() => unknown)[]} */
let stops = [];
/** @type {Map<string, () => any[]>} */
const entries = new Map();
/** @type {((name: string, time: number) => void) | null} */
let markListener = null;

/** @param {string} type */
function collect(type) {
  /** @type {PerformanceEntry[]} */
  const seen = [];
  const observer = new PerformanceObserver((list) => seen.push(...list.getEntries()));
  observer.observe({ type, buffered: true });
  entries.set(type, () => {
    seen.push(...observer.takeRecords());
    return seen;
  });
  stops.push(() => observer.disconnect());
}

/**
 * @param {(import("./checks.js").Check | null)[]} checks
 * @param {boolean} paced whether frames come at the display's pace, and not on demand
 * @param {boolean} fresh whether the document is new, so that the driver knows nothing of it
 */
function watchChecks(checks, paced, fresh) {
  const counters = checks.map(counter);
  const holding = (/** @type {number[]} */ counts) =>
    counts.map((count, at) => count < 0 ? null : count >= (checks[at]?.least ?? 1) && count <= (checks[at]?.most ?? Infinity)).join();
  const first = counters.map((count) => count());
  let told = fresh ? [] : first;
  let latest = first;
  let stale = false;
  let waitedBefore = timeSpentWaiting();
  for (const type of ["keydown", "pointerdown"]) {
    addEventListener(type, () => (waitedBefore = timeSpentWaiting()), { once: true, capture: true });
  }

  const report = async () => {
    const [counts, shownAt] = [latest, stamp()];
    if (counts.join() !== told.join()) {
      told = counts;
      // Without control of frames, the best figure is the page's own work on this one.
      const drawnAt = paced ? await nextTask().then(() => stamp()) : shownAt;
      tell("counts", { counts, shownAt, drawnAt, waited: timeSpentWaiting() - waitedBefore });
    }
  };
  const look = () => {
    stale = false;
    latest = counters.map((count) => count());
    if (insideFrame()) {
      report();
    } else if (holding(latest) !== holding(told)) {
      askForFrame();
    }
  };
  // One look for all the writes and callbacks of one task.
  const lookSoon = () => {
    if (!stale) {
      stale = true;
      native.queueMicrotask(look);
    }
  };
  const everyFrame = () => {
    handle = native.requestAnimationFrame(everyFrame);
    latest = counters.map((count) => count());
    report();
  };
  let handle = native.requestAnimationFrame(everyFrame);
  stops.push(observeWrites(look), observeTasks(lookSoon), () => native.cancelAnimationFrame(handle));
  return first;
}

/**
 * Gives the counts as they are now.
 * @param {{checks: (import("./checks.js").Check | null)[], entryTypes: string[],
 *          responses: string[], marks: string[], paced: boolean, fresh: boolean}} probe
 */
export function arm({ checks, entryTypes, responses, marks, paced, fresh }) {
  if (fresh && window !== top) {
    return [];
  }
  if (fresh) {
    tell("navigation", { name: "", at: stamp(0) });
  }
  disarm();
  entryTypes.forEach(collect);
  /** @type {(url: string, at: number) => void} */
  const onResponse = (url, at) =>
    responses.forEach((pattern) => new RegExp(pattern).test(url) && tell("response", { name: pattern, at }));
  responseListeners.add(onResponse);
  markListener = (name, at) => marks.includes(name) && tell("mark", { name, at });
  stops.push(() => responseListeners.delete(onResponse));
  return checks.length > 0 ? watchChecks(checks, paced, fresh) : [];
}

export function disarm() {
  stops.forEach((stop) => stop());
  stops = [];
  markListener = null;
}

/**
 * @param {{value: any, from: number, until: number}} reading times are since 1970
 * @returns {Promise<number>}
 */
export async function readValue({ value, from, until }) {
  const between = (/** @type {string} */ type) =>
    (entries.get(type)?.() ?? []).filter(({ startTime, duration }) => stamp(startTime + duration) >= from && stamp(startTime) <= until);
  /** @type {(list: any[], key: string) => number} */
  const sum = (list, key) => list.reduce((total, entry) => total + entry[key], 0);
  /** @type {Record<string, () => number | undefined>} */
  const readers = {
    layout_shift: () => sum(between("layout-shift"), "value"),
    long_tasks: () => between("longtask").length,
    long_task_time: () => sum(between("longtask"), "duration"),
    largest_paint: () => entries.get("largest-contentful-paint")?.().at(-1)?.startTime,
    dom_nodes: () => queryEverywhere("*").length,
    measure: () => between("measure").findLast(({ name }) => name === value.measure)?.duration,
    js: () => compile(value.js)(),
  };
  return readers[typeof value === "string" ? value : Object.keys(value)[0]]() ?? NaN;
}

export function installProbe() {
  wrap(Performance.prototype, "mark", (call) => {
    const mark = call();
    markListener?.(mark.name, stamp(mark.startTime));
    return mark;
  });
}
