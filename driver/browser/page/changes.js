// Knows every root of the document, and says when something may have changed.

import { native, wrap } from "./natives.js";

/** @type {Set<WeakRef<ShadowRoot>>} */
const shadowRoots = new Set();
const known = new WeakSet();
/** @type {Set<(root: ShadowRoot) => void>} */
const rootListeners = new Set();
/** @type {Set<() => void>} */
const taskListeners = new Set();

/** @param {ShadowRoot} root */
function addRoot(root) {
  if (!known.has(root)) {
    known.add(root);
    shadowRoots.add(new WeakRef(root));
    rootListeners.forEach((listener) => listener(root));
  }
}

/**
 * Finds the roots that markup declared, which never pass through attachShadow.
 * @param {Document | ShadowRoot} [root]
 */
export function discoverRoots(root = document) {
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const { shadowRoot } = /** @type {Element} */ (walker.currentNode);
    if (shadowRoot) {
      addRoot(shadowRoot);
      discoverRoots(shadowRoot);
    }
  }
}

/** The document and the shadow roots in it, closed ones too. */
export function allRoots() {
  /** @type {(Document | ShadowRoot)[]} */
  const roots = [document];
  for (const reference of shadowRoots) {
    const root = reference.deref();
    if (!root) {
      shadowRoots.delete(reference);
    } else if (root.isConnected) {
      roots.push(root);
    }
  }
  return roots;
}

/**
 * @param {string} selector
 * @returns {any[]}
 */
export function queryEverywhere(selector) {
  return allRoots().flatMap((root) => [...root.querySelectorAll(selector)]);
}

/**
 * Reports writes anywhere in the document, until the function that it returns is called. That
 * reports what is still queued, first.
 * @param {(records: MutationRecord[]) => void} listener
 */
export function observeWrites(listener) {
  const observer = new native.MutationObserver(listener);
  const everything = { subtree: true, childList: true, attributes: true, characterData: true };
  const observe = (/** @type {Node} */ root) => observer.observe(root, everything);
  allRoots().forEach(observe);
  rootListeners.add(observe);
  return () => {
    const queued = observer.takeRecords();
    rootListeners.delete(observe);
    observer.disconnect();
    if (queued.length > 0) {
      listener(queued);
    }
  };
}

/**
 * Calls back after each timer, animation frame, message and input event that the page handles:
 * any of them may change what a script sees without writing to the document.
 * @param {() => void} listener
 */
export function observeTasks(listener) {
  taskListeners.add(listener);
  return () => taskListeners.delete(listener);
}

export function taskEnded() {
  taskListeners.forEach((listener) => native.queueMicrotask(listener));
}

export function installChanges() {
  wrap(Element.prototype, "attachShadow", (call) => {
    const root = call();
    addRoot(root);
    return root;
  });
  document.addEventListener("DOMContentLoaded", () => discoverRoots(), { once: true });
  for (const type of ["keydown", "keyup", "input", "click", "focusin", "message", "popstate"]) {
    window.addEventListener(type, taskEnded);
  }
}
