// Animation frames. The driver makes frames on demand, so it must hear when one is wanted.

import { taskEnded } from "./changes.js";
import { skew } from "./clock.js";
import { native, nextTask, tell, wrap } from "./natives.js";

/** @type {Set<number>} */
const pending = new Set();
let inCallback = false;
let frameAsked = false;
let waited = 0;

export function frameIsPending() {
  return pending.size > 0;
}

/** Whether what changes now is drawn by the frame that is under way. */
export function insideFrame() {
  return inCallback;
}

/** The total time for which new requests have waited for their frames, in ms. */
export function timeSpentWaiting() {
  return waited;
}

export function askForFrame() {
  if (!frameAsked) {
    frameAsked = true;
    tell("frame");
    let idleFrom = Infinity;
    nextTask().then(() => (idleFrom = native.now()));
    native.requestAnimationFrame(() => {
      frameAsked = false;
      waited += Math.max(native.now() - idleFrom, 0);
    });
  }
}

export function installFrames() {
  wrap(window, "requestAnimationFrame", (call, self, args) => {
    const [callback] = args;
    if (typeof callback !== "function") {
      return call();
    }
    // A loop that renews itself keeps the usual pace, or it would burn a core.
    if (!inCallback) {
      askForFrame();
    }
    args[0] = (/** @type {number} */ time) => {
      pending.delete(id);
      inCallback = true;
      try {
        callback(time + skew());
      } finally {
        taskEnded();
        // Behind the observers, and behind a loop that awaits its frames.
        native.queueMicrotask(() => native.queueMicrotask(() => (inCallback = false)));
      }
    };
    const id = call();
    pending.add(id);
    return id;
  });
  wrap(window, "cancelAnimationFrame", (call, self, [id]) => {
    pending.delete(id);
    return call();
  });
}
