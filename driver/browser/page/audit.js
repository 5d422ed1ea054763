// Watches that an update keeps its rows, and writes nothing in those that did not change.

import { observeWrites } from "./changes.js";
import { describe, lineage, parentOf } from "./elements.js";
import { find } from "./targets.js";

/** @typedef {import("./targets.js").Target} Target */

/** @type {(() => string[]) | null} */
let conclude = null;

/**
 * @param {Element[]} rows
 * @param {string} attribute
 * @param {string[] | undefined} expected
 */
function checkIds(rows, attribute, expected) {
  const ids = new Set(rows.map((row) => row.getAttribute(attribute)));
  ids.delete(null);
  if (ids.size !== rows.length) {
    return [`${rows.length} rows have ${ids.size} distinct values of ${attribute}`];
  }
  const missing = (expected ?? []).filter((id) => !ids.has(id));
  if (expected && (missing.length > 0 || new Set(expected).size !== ids.size)) {
    const example = missing.length > 0 ? `; the page lacks "${missing[0]}"` : "";
    return [`${new Set(expected).size} ids were given, and the page has ${ids.size}${example}`];
  }
  return [];
}

/**
 * Gives the faults that show before anything has happened.
 * @param {{rows: Target, unchanged?: Target, count?: number, id?: string, ids?: string[]}} audit
 */
export function beginAudit({ rows, unchanged = rows, count, id, ids }) {
  const before = find(rows);
  const all = new Set(before);
  const kept = new Set(find(unchanged).filter((row) => all.has(row)));
  const faults = [];
  if (kept.size !== (count ?? Math.max(kept.size, 1))) {
    faults.push(`${kept.size} of ${before.length} rows match \`unchanged\`, not ${count ?? "at least 1"}`);
  }
  faults.push(...(id === undefined ? [] : checkIds(before, id, ids)));

  /** @type {string[]} */
  const writes = [];
  const removed = new Set();
  const stop = observeWrites((records) => {
    for (const { target, type, attributeName, removedNodes } of records) {
      const host = target instanceof ShadowRoot ? target.host : parentOf(target);
      const row = lineage(target instanceof Element ? target : host).find((at) => kept.has(at));
      if (row) {
        writes.push(writes.length > 0 ? "" : `${attributeName ?? type} in ${describe(row)}`);
      }
      removedNodes.forEach((node) => kept.has(/** @type {Element} */ (node)) && removed.add(node));
    }
  });
  conclude = () => {
    stop();
    const after = find(rows);
    const replaced = after.filter((row) => !all.has(row)).length;
    return [
      after.length !== before.length && `there were ${before.length} rows, and now there are ${after.length}`,
      replaced > 0 && `${replaced} of ${after.length} rows are new nodes`,
      replaced === 0 && removed.size > 0 && `${removed.size} unchanged rows were taken out or moved`,
      writes.length > 0 && `${writes.length} writes inside unchanged rows; the first: ${writes[0]}`,
    ].filter((fault) => fault !== false);
  };
  return faults;
}

export function endAudit() {
  const faults = conclude?.() ?? ["the page was loaded anew"];
  conclude = null;
  return faults;
}
