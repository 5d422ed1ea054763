const suffixes = new Map(Object.entries({ ms: " ms", bytes: " B", per_second: "/s", ratio: "x" }));
const whole = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en-US", { maximumSignificantDigits: 3 });

/**
 * @param {number | null | undefined} value
 * @param {string} unit
 */
export function figure(value, unit = "") {
  if (value == null) {
    return "–";
  }
  return (Math.abs(value) < 100 ? rounded : whole).format(value) + (suffixes.get(unit) ?? "");
}

/** @param {number} fraction */
export function percent(fraction) {
  return `${(100 * fraction).toFixed(Math.abs(fraction) < 0.05 ? 1 : 0)}%`;
}

/** @param {number} fraction */
export function signedPercent(fraction) {
  return (fraction > 0 ? "+" : fraction < 0 ? "−" : "") + percent(Math.abs(fraction));
}

/**
 * @param {number} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {string} iso in UTC */
export function moment(iso) {
  return iso && `${iso.slice(0, 10)} ${iso.slice(11, 16)} UTC`;
}

/** @param {string} commit */
export function shortCommit(commit) {
  return commit.replace(/^(\w{8})\w+/, "$1");
}

/** @param {number[]} values */
export function sum(values) {
  return values.reduce((total, value) => total + value, 0);
}
