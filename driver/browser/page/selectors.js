// CSS whose descendant and child combinators also cross shadow boundaries.

import { parentOf } from "./elements.js";

/** @typedef {{compound: string, combinator: string}} Part the combinator stands before it */

/**
 * Splits a selector list at the commas and combinators outside brackets and quotes.
 * @param {string} selector
 * @returns {Part[][]}
 */
function parse(selector) {
  const tokens = /\\[\da-f]{1,6} ?|\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|\s*[,>]\s*|\s*[+~]\s*|\s+|./gis;
  const chains = [[{ compound: "", combinator: "" }]];
  let depth = 0;
  for (const token of selector.trim().match(tokens) ?? []) {
    const chain = chains[chains.length - 1];
    const mark = token.trim();
    if (depth === 0 && mark === ",") {
      chains.push([{ compound: "", combinator: "" }]);
    } else if (depth === 0 && (mark === "" || mark === ">")) {
      chain.push({ compound: "", combinator: mark });
    } else {
      depth += Number("([".includes(token)) - Number(")]".includes(token));
      chain[chain.length - 1].compound += token;
    }
  }
  return chains;
}

/**
 * @param {Element | null} element
 * @param {Part[]} chain
 * @param {number} index
 * @returns {boolean}
 */
function matchesChain(element, chain, index) {
  if (!element?.matches(chain[index].compound)) {
    return false;
  }
  for (let above = parentOf(element); above && index > 0; above = parentOf(above)) {
    if (matchesChain(above, chain, index - 1)) {
      return true;
    }
    if (chain[index].combinator === ">") {
      break;
    }
  }
  return index === 0;
}

/**
 * The elements of one root that match, where their ancestors may lie outside it.
 * @param {Document | ShadowRoot} root
 * @param {string} selector
 */
export function matchesAcrossRoots(root, selector) {
  const own = [...root.querySelectorAll(selector)];
  const chains = root === document ? [] : parse(selector).filter((chain) => chain.length > 1);
  const crossing = chains.flatMap((chain) =>
    [...root.querySelectorAll(chain[chain.length - 1].compound)].filter((element) =>
      matchesChain(element, chain, chain.length - 1),
    ),
  );
  return crossing.length > 0 ? [...new Set([...own, ...crossing])] : own;
}
