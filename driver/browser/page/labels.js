// Chromium walks the whole document for each field's `labels`, which takes half a minute on a page
// of 10,000 fields. A search answers from one list instead, also where the library for names asks.

import { queryEverywhere } from "./changes.js";

let searching = false;
/** @type {Map<Element, Element[]> | null} */
let index = null;

/** @param {Element} field */
function lookUp(field) {
  if (!index) {
    index = new Map();
    for (const label of queryEverywhere("label")) {
      const { control } = /** @type {HTMLLabelElement} */ (label);
      if (control) {
        index.set(control, [...(index.get(control) ?? []), label]);
      }
    }
  }
  return index.get(field) ?? [];
}

export function installLabels() {
  for (const kind of ["Button", "Input", "Meter", "Output", "Progress", "Select", "TextArea"]) {
    const { prototype } = Reflect.get(window, `HTML${kind}Element`);
    const { get } = Object.getOwnPropertyDescriptor(prototype, "labels") ?? {};
    Object.defineProperty(prototype, "labels", {
      get() {
        return searching ? lookUp(this) : get?.call(this);
      },
    });
  }
}

/**
 * @template T
 * @param {() => T} search it must not change the document
 */
export function withQuickLabels(search) {
  const outer = searching;
  searching = true;
  try {
    return search();
  } finally {
    searching = outer;
    index = null;
  }
}
