// Lets the driver's routes hold, change and drop what WebSockets receive.

import { tell, wrapClass } from "./natives.js";

/** @typedef {{socket: WebSocket, event: Event, ready: boolean, id: number}} Held */

/** @type {Set<WebSocket>} */
const open = new Set();
/** @type {Held[]} */
let held = [];
/** @type {RegExp[]} */
let routed = [];
let lastId = 0;
const ours = new WeakSet();
const dropped = new WeakSet();

/**
 * @param {RegExp} pattern
 * @param {WebSocket} socket
 */
function matches(pattern, socket) {
  return pattern.test(socket.url);
}

/**
 * @param {WebSocket} socket
 * @param {Event} event
 */
function dispatch(socket, event) {
  ours.add(event);
  socket.dispatchEvent(event);
}

// Each socket's events keep their order, whichever of them a route held.
function flush() {
  const blocked = new Set();
  const ready = held.filter((one) => {
    if (!one.ready) {
      blocked.add(one.socket);
    }
    return !blocked.has(one.socket);
  });
  held = held.filter((one) => !ready.includes(one));
  ready.forEach(({ socket, event }) => dispatch(socket, event));
}

/**
 * @param {WebSocket} socket
 * @param {Event} event
 */
function intercept(socket, event) {
  if (ours.has(event)) {
    return;
  }
  const isRouted = event.type !== "close" && routed.some((pattern) => matches(pattern, socket));
  if (dropped.has(socket)) {
    event.stopImmediatePropagation();
  } else if (isRouted || held.some((one) => one.socket === socket)) {
    event.stopImmediatePropagation();
    const copy = Reflect.construct(event.constructor, [event.type, event]);
    held.push({ socket, event: copy, ready: !isRouted, id: ++lastId });
    if (isRouted) {
      const text = typeof copy.data === "string" ? copy.data : null;
      tell("socket", { id: lastId, url: socket.url, opening: event.type === "open", text });
    }
  }
}

/** @param {WebSocket} socket */
function drop(socket) {
  open.delete(socket);
  dropped.add(socket);
  held = held.filter((one) => one.socket !== socket);
  socket.close();
  Object.defineProperty(socket, "readyState", { value: WebSocket.CLOSED });
  dispatch(socket, new Event("error"));
  dispatch(socket, new CloseEvent("close", { code: 1006 }));
}

/** @param {string[]} patterns */
export function routeSockets(patterns) {
  routed = patterns.map((pattern) => new RegExp(pattern));
}

/**
 * The driver's answer for one held event.
 * @param {{id: number, text: string | null, fail: boolean}} answer
 */
export function deliver({ id, text, fail }) {
  const one = held.find((candidate) => candidate.id === id);
  if (one && fail) {
    drop(one.socket);
  } else if (one) {
    one.ready = true;
    one.event = text === null ? one.event : new MessageEvent("message", { data: text });
    flush();
  }
}

/**
 * Ends open sockets as a lost connection would, and counts them.
 * @param {string} pattern
 */
export function dropSockets(pattern) {
  const chosen = [...open].filter(
    (socket) => socket.readyState === WebSocket.OPEN && matches(new RegExp(pattern), socket),
  );
  chosen.forEach(drop);
  return chosen.length;
}

export function installSockets() {
  wrapClass("WebSocket", (socket) => {
    open.add(socket);
    for (const type of ["open", "message", "close"]) {
      socket.addEventListener(type, (/** @type {Event} */ event) => intercept(socket, event), true);
    }
    socket.addEventListener("close", () => open.delete(socket));
  });
}
