// The page's timers, which a still holds and then fires in order.
//
// Whether a timer is "due within a second" goes by a logical clock that moves only when a timer
// fires, or a still moves it. Real time would make the answer depend on the machine's speed.

import { taskEnded } from "./changes.js";
import { skip } from "./clock.js";
import { native, nextTask } from "./natives.js";

/**
 * @typedef {object} Timer
 * @property {() => void} run
 * @property {number} delay
 * @property {boolean} repeats
 * @property {number} due on the logical clock
 * @property {number} realDue
 * @property {number} handle of the native timer that stands behind it
 */

/** @type {Map<number, Timer>} */
const timers = new Map();
let lastId = 0;
let logicalNow = 0;
let held = false;

/**
 * @param {number} id
 * @param {Timer} timer
 */
function arm(id, timer) {
  if (!held) {
    const left = Math.min(timer.delay, Math.round(timer.realDue - native.now()));
    timer.handle = native.setTimeout(() => fire(id, timer), left);
  }
}

/**
 * @param {number} id
 * @param {Timer} timer
 */
function fire(id, timer) {
  logicalNow = Math.max(logicalNow, timer.due);
  if (timer.repeats) {
    timer.due = logicalNow + Math.max(timer.delay, 1);
    timer.realDue = Math.max(timer.realDue + timer.delay, native.now());
    arm(id, timer);
  } else {
    timers.delete(id);
  }
  try {
    timer.run();
  } catch (error) {
    reportError(error);
  }
  taskEnded();
}

/**
 * @param {boolean} repeats
 * @returns {any}
 */
function setter(repeats) {
  return (/** @type {any} */ callback, /** @type {any} */ wanted = 0, /** @type {any[]} */ ...args) => {
    const delay = Math.max(wanted | 0, 0);
    const run = () => (typeof callback === "function" ? callback.apply(window, args) : window.eval(callback));
    // At least 1 ms, so that an endless chain of timers still moves the clock.
    const due = logicalNow + Math.max(delay, 1);
    const timer = { run, delay, repeats, due, realDue: native.now() + delay, handle: 0 };
    timers.set(++lastId, timer);
    arm(lastId, timer);
    return lastId;
  };
}

/** @param {any} id */
function clear(id) {
  native.clearTimeout(timers.get(Number(id))?.handle);
  timers.delete(Number(id));
}

function earliest() {
  /** @type {[number, Timer] | undefined} */
  let first;
  for (const entry of timers) {
    first = !first || entry[1].due < first[1].due ? entry : first;
  }
  return first;
}

/** Logical ms until the next timer, or null if there is none. */
export function nextTimer() {
  const first = earliest();
  return first ? Math.max(first[1].due - logicalNow, 0) : null;
}

/**
 * Whether a timer is about to fire, as those of a script's animation always are.
 * @param {number} ms
 */
export function timerWithin(ms) {
  return [...timers.values()].some((timer) => timer.delay <= ms);
}

/** @param {boolean} hold */
export function holdTimers(hold) {
  if (hold !== held) {
    held = hold;
    timers.forEach((timer, id) => (hold ? native.clearTimeout(timer.handle) : arm(id, timer)));
  }
}

/**
 * Moves the logical clock, and fires the held timers that fall due.
 * @param {number} ms
 * @param {boolean} skipping whether the page's clocks jump, as no real time has passed
 */
export async function advanceTimers(ms, skipping) {
  const moveTo = (/** @type {number} */ time) => {
    const gap = Math.max(time - logicalNow, 0);
    logicalNow += gap;
    if (skipping) {
      skip(gap);
      timers.forEach((timer) => (timer.realDue -= gap));
    }
  };
  const end = logicalNow + ms;
  for (let next = earliest(); next && next[1].due <= end; next = earliest()) {
    moveTo(next[1].due);
    fire(...next);
    await nextTask();
  }
  moveTo(end);
}

export function installTimers() {
  const setTimer = setter(false);
  window.setTimeout = setTimer;
  window.setInterval = setter(true);
  window.clearTimeout = window.clearInterval = window.cancelIdleCallback = clear;
  // Chromium finds idle time between frames, and here frames have no fixed pace.
  window.requestIdleCallback = (callback) =>
    setTimer(() => {
      const end = native.now() + 50;
      callback({ didTimeout: false, timeRemaining: () => Math.max(end - native.now(), 0) });
    }, 1);
}
