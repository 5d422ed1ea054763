import { call, describe, openSocket } from "./api.js";

/**
 * @typedef {"loading" | "failed" | "syncing" | "settled" | "offline"} Status
 * @typedef {object} Listener
 * @property {(snapshot: import("./api.js").Snapshot) => void} snapshot
 * @property {(status: Status, problem: string) => void} status
 */

const RETRY_MS = 2000;

/** Keeps the page's copy of the sessions current: each event is answered with a new snapshot. */
export class Sync {
  /** @type {WebSocket | undefined} */
  #socket;
  #fetching = false;
  #stale = false;
  #retry = 0;
  #listener;

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  async start() {
    this.#listener.status("loading", "");
    try {
      this.#listener.snapshot(await call("GET", "snapshot"));
      this.reconnect();
    } catch (error) {
      this.#listener.status("failed", describe(error));
    }
  }

  reconnect() {
    this.#listener.status("syncing", "");
    this.#connect();
  }

  #connect() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    const socket = openSocket("events");
    this.#socket = socket;
    // The greeting counts as an event too, which covers whatever was missed while away.
    socket.onmessage = () => this.#resync();
    socket.onclose = () => {
      if (this.#socket === socket) {
        this.#wentOffline();
      }
    };
  }

  #wentOffline() {
    this.#listener.status("offline", "");
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#connect(), RETRY_MS);
  }

  /** Events that come during a fetch share the next one. */
  async #resync() {
    this.#stale = true;
    if (this.#fetching) {
      return;
    }
    this.#fetching = true;
    this.#listener.status("syncing", "");
    try {
      while (this.#stale) {
        this.#stale = false;
        this.#listener.snapshot(await call("GET", "snapshot"));
      }
      if (this.#socket?.readyState === WebSocket.OPEN) {
        this.#listener.status("settled", "");
      }
    } catch {
      this.#wentOffline();
    } finally {
      this.#fetching = false;
    }
  }
}
