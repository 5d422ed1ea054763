// The page's clocks. A still may move them ahead, and a suite may fix the date.

import { native, wrap, wrapGetter } from "./natives.js";

let skipped = 0;

/** How far the page's clocks are ahead of real time, in ms. */
export function skew() {
  return skipped;
}

/** @param {number} ms */
export function skip(ms) {
  skipped += ms;
}

/** @param {() => number} now */
function replaceDate(now) {
  native.Date.now = now;
  window.Date = new Proxy(native.Date, {
    construct: (type, args, subtype) => Reflect.construct(type, args.length ? args : [now()], subtype),
    apply: () => new native.Date(now()).toString(),
  });
  native.Date.prototype.constructor = window.Date;
}

/**
 * With no argument, a formatter would read the real date.
 * @param {() => number} now
 */
function replaceOtherDates(now) {
  const formats = Intl.DateTimeFormat.prototype;
  wrapGetter(formats, "format", (format) => (date = now()) => format(date));
  const { formatToParts } = formats;
  formats.formatToParts = function (date = now()) {
    return formatToParts.call(this, date);
  };
  const temporal = Reflect.get(window, "Temporal");
  if (temporal) {
    const instant = () => temporal.Instant.fromEpochMilliseconds(now());
    const zoned = (zone = temporal.Now.timeZoneId()) => instant().toZonedDateTimeISO(zone);
    Object.assign(temporal.Now, { instant, zonedDateTimeISO: zoned });
    for (const part of ["DateTime", "Date", "Time"]) {
      temporal.Now[`plain${part}ISO`] = (/** @type {string} */ zone) => zoned(zone)[`toPlain${part}`]();
    }
  }
}

/** Marks and measures go by the real clock, and the page may give them times from its own. */
function unskewEntries() {
  for (const name of ["mark", "measure"]) {
    wrap(Performance.prototype, name, (call, _, args) => {
      for (const key of ["startTime", "start", "end"]) {
        if (typeof args[1]?.[key] === "number") {
          args[1] = { ...args[1], [key]: Math.max(args[1][key] - skipped, 0) };
        }
      }
      return call();
    });
  }
}

/**
 * @param {{at: number, ticking: boolean} | null} fixed
 * @param {boolean} maySkip
 */
export function installClock(fixed, maySkip) {
  const realNow = native.Date.now;
  if (fixed) {
    const now = () => fixed.at + (fixed.ticking ? Math.floor(native.now() + skipped) : 0);
    replaceDate(now);
    replaceOtherDates(now);
  } else if (maySkip) {
    replaceDate(() => realNow() + Math.ceil(skipped));
  }
  if (maySkip) {
    Performance.prototype.now = () => native.now() + skipped;
    wrapGetter(Event.prototype, "timeStamp", (time) => time + skipped);
    unskewEntries();
  }
}

/**
 * SplitMix32: small, and even in its low bits from any seed.
 * @param {number} seed
 */
export function seedRandom(seed) {
  let state = seed | 0;
  Math.random = () => {
    state = (state + 0x9e3779b9) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x21f0aaad);
    bits = Math.imul(bits ^ (bits >>> 15), 0x735a2d97);
    return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
  };
}
