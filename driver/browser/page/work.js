// Work that the page has begun and will hear back from, other than timers and requests.

import { taskEnded } from "./changes.js";
import { native, stamp, wrap, wrapClass, wrapGetter } from "./natives.js";

// A reply from a socket or a worker cannot be told from silence, so it gets this long.
const replyMs = 100;
const burstMs = 20;
const slowestBeatMs = 1100;

let unfinished = 0;
let posted = 0;
let expectReplyUntil = 0;
let lastCause = 0;
let lastOpened = -Infinity;
let readsEvents = false;
/** @type {number[]} the last three messages that the page had not asked for */
const ticks = [];
/** @type {Set<string>} */
const streamed = new Set();
/** @type {Set<Response>} */
const reading = new Set();
/** @type {Set<(url: string, time: number) => void>} */
export const responseListeners = new Set();

/** @param {Promise<unknown>} promise */
function track(promise) {
  ++unfinished;
  return Promise.resolve(promise).finally(() => --unfinished);
}

/**
 * @param {EventTarget} target
 * @param {string[]} endings
 */
function trackEvents(target, endings) {
  track(new Promise((ended) => endings.forEach((type) => target.addEventListener(type, ended))));
}

function expectReply() {
  lastCause = native.now();
  expectReplyUntil = lastCause + replyMs;
}

function sourceOpened() {
  expectReply();
  lastOpened = native.now();
}

function heardMessage() {
  const now = native.now();
  expectReplyUntil = now + burstMs;
  if (now - lastCause > replyMs && now - (ticks.at(-1) ?? 0) > burstMs) {
    ticks.push(now);
    ticks.splice(0, ticks.length - 3);
  }
  taskEnded();
}

/** Whether messages come at a steady beat of at least one a second, and the next is still to come. */
function messagesTick() {
  const [first, second, third] = ticks;
  const gap = third - second;
  return gap < slowestBeatMs && Math.abs(second - first - gap) < gap / 4 && native.now() - third < gap * 1.5;
}

/** The URLs of the responses that are being read whole, and of those that were taken as streams. */
export function bodiesInUse() {
  return { reading: [...reading].map((response) => response.url), streams: [...streamed] };
}

/** @param {string} url */
function decoded(url) {
  responseListeners.forEach((listener) => listener(url, stamp()));
}

/** What the page still waits for. Each call starts the count of posted messages anew. */
export function workInProgress() {
  const busy = unfinished > 0 || posted > 0;
  posted = 0;
  return {
    busy,
    awaitsReply: native.now() < expectReplyUntil,
    ticking: messagesTick(),
    mayTickFor: Math.max(0, Math.max(lastOpened, ...ticks) + slowestBeatMs - native.now()),
    ...bodiesInUse(),
  };
}

function installResponses() {
  for (const name of ["json", "text", "arrayBuffer", "bytes", "blob", "formData"]) {
    wrap(Response.prototype, name, (call, response) => {
      reading.add(response);
      return call()
        .finally(() => reading.delete(response))
        .then((/** @type {unknown} */ body) => {
          decoded(response.url);
          return body;
        });
    });
  }
  wrapGetter(Response.prototype, "body", (body, response) => {
    streamed.add(response.url);
    if (response.headers.get("content-type")?.startsWith("text/event-stream")) {
      sourceOpened();
      readsEvents = true;
    }
    return body;
  });
  // Its events may pass through other streams on their way, so any read counts.
  wrap(ReadableStreamDefaultReader.prototype, "read", (call) => (readsEvents ? call().finally(heardMessage) : call()));
  for (const name of ["compileStreaming", "instantiateStreaming"]) {
    wrap(WebAssembly, name, (call, _, [source]) => {
      Promise.resolve(source).then((response) => streamed.add(response?.url), () => null);
      return call();
    });
  }
  wrapClass("XMLHttpRequest", (request) => {
    request.addEventListener("readystatechange", () => {
      if (request.readyState === request.DONE && request.status > 0) {
        decoded(request.responseURL);
      }
    });
  });
}

function installMessages() {
  for (const name of ["WebSocket", "EventSource", "Worker"]) {
    wrapClass(name, (source) => {
      sourceOpened();
      source.addEventListener("open", expectReply);
      source.addEventListener("message", heardMessage);
    });
  }
  for (const [owner, name] of /** @type {const} */ ([
    [WebSocket.prototype, "send"],
    [Worker.prototype, "postMessage"],
  ])) {
    wrap(owner, name, (call) => {
      expectReply();
      return call();
    });
  }
  for (const type of ["keydown", "pointerdown"]) {
    window.addEventListener(type, () => (lastCause = native.now()), true);
  }
}

/** @param {boolean} takesStills */
export function installWork(takesStills) {
  installResponses();
  installMessages();
  if (!takesStills) {
    return;
  }
  // Frameworks yield between slices of rendering by posting to themselves.
  wrap(MessagePort.prototype, "postMessage", (call) => {
    ++posted;
    return call();
  });
  /** @type {[any, string[]][]} */
  const promising = [
    [window, ["createImageBitmap"]],
    [HTMLImageElement.prototype, ["decode"]],
    [Blob.prototype, ["text", "arrayBuffer"]],
    [WebAssembly, ["compile", "instantiate", "compileStreaming", "instantiateStreaming"]],
    [window.SubtleCrypto?.prototype, ["digest", "encrypt", "decrypt", "deriveBits", "deriveKey"]],
    [Reflect.get(window, "Scheduler")?.prototype, ["postTask", "yield"]],
  ];
  for (const [owner, names] of promising) {
    names.forEach((name) => wrap(owner, name, (call) => track(call())));
  }
  /** @type {[any, string, string[]][]} */
  const eventful = [
    [IDBFactory.prototype, "open", ["success", "error", "blocked"]],
    [IDBDatabase.prototype, "transaction", ["complete", "abort"]],
  ];
  for (const [owner, name, endings] of eventful) {
    wrap(owner, name, (call) => {
      const request = call();
      trackEvents(request, endings);
      return request;
    });
  }
}
