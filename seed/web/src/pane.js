import { FitAddon } from "@xterm/addon-fit";
import { Terminal } from "@xterm/xterm";

import { openSocket } from "./api.js";
import { make, setText } from "./dom.js";
import { terminalOptions } from "./settings.js";

/** One tab's terminal. It takes focus and input at once, without waiting for any output. */
export class Pane {
  #terminal = new Terminal(terminalOptions());
  #fit = new FitAddon();
  #resizes = new ResizeObserver(() => this.#fit.fit());
  #label = make("header", {});
  #host = make("div", { class: "screen" });
  #retry = make("button", { class: "small" }, "Reconnect terminal");
  #lost = make("p", { class: "pane-lost", hidden: "" }, "This terminal was cut off.", this.#retry);
  /** @type {WebSocket | undefined} */
  #socket;
  /** @type {(string | Uint8Array<ArrayBuffer>)[]} */
  #unsent = [];
  #path;

  element = make("div", { class: "pane" }, this.#label, this.#host, this.#lost);

  /**
   * @param {string} session
   * @param {string} tab
   */
  constructor(session, tab) {
    this.#path = `sessions/${session}/tabs/${tab}/terminal`;
    this.#retry.onclick = () => this.#connect();
    this.#terminal.onData((text) => this.type(text));
    this.#terminal.onResize(() => this.#sendSize());
    this.#connect();
  }

  /** Call once the element is in the page, since the terminal measures its font there. */
  mount() {
    if (!this.#terminal.element) {
      this.#terminal.loadAddon(this.#fit);
      this.#terminal.open(this.#host);
      this.#fit.fit();
      this.#resizes.observe(this.#host);
    }
  }

  /** @param {string} name */
  setLabel(name) {
    setText(this.#label, name);
  }

  focus() {
    this.#terminal.focus();
  }

  /** @param {string} text */
  type(text) {
    this.#send(new TextEncoder().encode(text));
  }

  restyle() {
    this.#terminal.options = terminalOptions();
    this.#fit.fit();
  }

  recover() {
    if (!this.#lost.hidden) {
      this.#connect();
    }
  }

  dispose() {
    this.#socket?.close();
    this.#resizes.disconnect();
    this.#terminal.dispose();
  }

  #connect() {
    if (this.#socket) {
      // The daemon replays the transcript to each new connection.
      this.#terminal.reset();
    }
    this.#lost.hidden = true;
    const socket = openSocket(this.#path);
    this.#socket = socket;
    socket.binaryType = "arraybuffer";
    socket.onmessage = (event) => this.#terminal.write(new Uint8Array(event.data));
    socket.onclose = () => (this.#lost.hidden = false);
    socket.onopen = () => {
      this.#sendSize();
      this.#unsent.splice(0).forEach((message) => socket.send(message));
    };
  }

  #sendSize() {
    this.#send(JSON.stringify({ columns: this.#terminal.cols, rows: this.#terminal.rows }));
  }

  /** @param {string | Uint8Array<ArrayBuffer>} message */
  #send(message) {
    if (this.#socket?.readyState === WebSocket.OPEN) {
      this.#socket.send(message);
    } else if (this.#socket?.readyState === WebSocket.CONNECTING) {
      this.#unsent.push(message);
    }
  }
}
