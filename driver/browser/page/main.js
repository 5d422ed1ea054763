// Runs first in every document, and offers the driver its functions.

import * as actions from "./actions.js";
import { beginAudit, endAudit } from "./audit.js";
import { discoverRoots, installChanges, observeWrites } from "./changes.js";
import { compile, counter, explain } from "./checks.js";
import { installClock, seedRandom } from "./clock.js";
import { isVisible, lineage } from "./elements.js";
import { askForFrame, installFrames } from "./frames.js";
import * as framing from "./framing.js";
import { installLabels } from "./labels.js";
import { native, nextTask, tell } from "./natives.js";
import { arm, disarm, installProbe, readValue } from "./probe.js";
import * as rest from "./rest.js";
import { deliver, dropSockets, installSockets, routeSockets } from "./sockets.js";
import { find } from "./targets.js";
import { installTimers } from "./timers.js";
import { bodiesInUse, installWork } from "./work.js";

/** @typedef {Record<string, string>} Entries */

/**
 * Once for each origin, so that the page keeps what it has stored since.
 * @param {{stores: {origin: string | null, local: Entries, session: Entries}[], filled: string[]}} given
 */
function fillStorage({ stores, filled }) {
  // A page that moves on at once is quicker than the driver's word that it was filled.
  const navigation = Reflect.get(window, "navigation");
  const visited = navigation.entries().length > 1 || navigation.activation?.navigationType === "reload";
  const own = stores.filter(({ origin }) => (origin ? origin === location.origin : window === top));
  for (const { local, session } of visited || !location.host || filled.includes(location.origin) ? [] : own) {
    Object.entries(local).forEach((entry) => localStorage.setItem(...entry));
    Object.entries(session).forEach((entry) => sessionStorage.setItem(...entry));
    tell("filledStorage", { origin: location.origin });
  }
}

/**
 * @param {{clock: {at: number, ticking: boolean} | null, seed: number | null, takesStills: boolean,
 *          maySkip: boolean, blockWorkers: boolean}} settings
 */
function configure({ clock, seed, takesStills, maySkip, blockWorkers }) {
  installClock(clock, takesStills && maySkip);
  installChanges();
  installFrames();
  installTimers();
  installSockets();
  installWork(takesStills);
  installProbe();
  installLabels();
  if (takesStills) {
    framing.installFraming();
    rest.installFonts();
  }
  if (seed !== null) {
    seedRandom(seed);
  }
  if (blockWorkers && "serviceWorker" in navigator) {
    ServiceWorkerContainer.prototype.register = () => new Promise(() => tell("blockedWorker"));
  }
}

/** @type {(() => void) | null} */
let stopWaking = null;

/** @param {(import("./checks.js").Check | null)[]} checks */
function count(checks) {
  // The driver looks again after each frame, so the next write asks for one.
  stopWaking ??= observeWrites(() => {
    const stop = stopWaking;
    stopWaking = null;
    stop?.();
    askForFrame();
  });
  return checks.map((check) => counter(check)());
}

/**
 * How a frame stands in this document.
 * @param {Element} frame
 * @param {(import("./targets.js").Target | null)[]} holders
 */
function placeOfFrame(frame, holders) {
  const around = new Set(lineage(frame));
  return {
    visible: isVisible(frame),
    inside: holders.map((holder) => holder !== null && find(holder).some((one) => around.has(one))),
  };
}

/** @param {{source: string, wanted: boolean}} script */
async function evaluate({ source, wanted }) {
  const value = await compile(source)();
  return wanted ? value : null;
}

const api = {
  ...actions,
  ...framing,
  ...rest,
  arm,
  beginAudit,
  bodiesInUse,
  configure,
  count,
  deliver,
  disarm,
  discoverRoots,
  dropSockets,
  endAudit,
  explain,
  fillStorage,
  placeOfFrame,
  readValue,
  routeSockets,
  evaluate,
  nextFrame: () => new Promise((drawn) => native.requestAnimationFrame(() => nextTask().then(() => drawn(null)))),
  isEmpty: () => !document.body?.hasChildNodes(),
  navigationStart: () => performance.timeOrigin,
  storage: () => ({ origin: location.origin, local: { ...localStorage }, session: { ...sessionStorage } }),
};

Object.defineProperty(window, "__framegate", { value: api });
