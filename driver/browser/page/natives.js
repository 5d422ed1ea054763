// The platform's own functions, taken before the page or our wrappers can replace them.

export const native = {
  Date,
  now: performance.now.bind(performance),
  setTimeout: window.setTimeout.bind(window),
  clearTimeout: window.clearTimeout.bind(window),
  requestAnimationFrame: window.requestAnimationFrame.bind(window),
  cancelAnimationFrame: window.cancelAnimationFrame.bind(window),
  queueMicrotask: window.queueMicrotask.bind(window),
  postToPort: MessagePort.prototype.postMessage,
  stringify: JSON.stringify,
  Function,
  MutationObserver,
};

/** @type {(payload: string) => void} */
const binding = Reflect.get(window, "__framegateTell");

/**
 * Sends the driver a message that it did not ask for.
 * @param {string} kind
 * @param {object} [details]
 */
export function tell(kind, details) {
  binding(native.stringify({ kind, ...details }));
}

/**
 * Milliseconds since 1970, which means the same in every document.
 * @param {number} [sinceOrigin]
 */
export function stamp(sinceOrigin = native.now()) {
  return performance.timeOrigin + sinceOrigin;
}

/**
 * Replaces a method where it exists. `around` gets a function that makes the original call.
 * @param {any} owner
 * @param {string} name
 * @param {(call: () => any, self: any, args: any[]) => any} around
 */
export function wrap(owner, name, around) {
  if (typeof owner?.[name] === "function") {
    owner[name] = new Proxy(owner[name], {
      apply: (method, self, args) => around(() => Reflect.apply(method, self, args), self, args),
    });
  }
}

/**
 * Changes what a getter gives.
 * @param {object} owner
 * @param {string} name
 * @param {(value: any, self: any) => any} change
 */
export function wrapGetter(owner, name, change) {
  const { get } = Object.getOwnPropertyDescriptor(owner, name) ?? {};
  Object.defineProperty(owner, name, {
    get() {
      return change(get?.call(this), this);
    },
  });
}

/**
 * Calls `made` with each new instance of a global class.
 * @param {string} name
 * @param {(instance: any, args: any[]) => void} made
 */
export function wrapClass(name, made) {
  /** @type {ProxyHandler<any>} */
  const handler = {
    construct(type, args, subtype) {
      const instance = Reflect.construct(type, args, subtype);
      made(instance, args);
      return instance;
    },
  };
  const type = new Proxy(Reflect.get(window, name), handler);
  type.prototype.constructor = type;
  Reflect.set(window, name, type);
}

/** Lets promises and queued messages run, as they would between two timers. */
export function nextTask() {
  const channel = new MessageChannel();
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    native.postToPort.call(channel.port2, null);
  });
}
