// The floor of begin-frame capture: the flows of flows.json in two browsers, with scripted clicks,
// no waiting for rest and no comparison.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";

import { viewport } from "./scenes.js";

/** @type {import("./scenes.js").Flow[]} */
const flows = JSON.parse(readFileSync("flows.json", "utf8"));
const flags = `--remote-debugging-pipe --no-sandbox --disable-gpu --hide-scrollbars
  --enable-begin-frame-control --run-all-compositor-stages-before-draw`.split(/\s+/);

function launch() {
  const browser = spawn("/usr/lib/chromium/chromium-headless-shell", flags, {
    stdio: ["ignore", "ignore", "ignore", "pipe", "pipe"],
  });
  /** @type {Map<number | string, (result: any) => void>} */
  const waiting = new Map();
  let unread = "";
  browser.stdio[4]?.on("data", (/** @type {Buffer} */ bytes) => {
    const [first, ...others] = bytes.toString("latin1").split("\0");
    const messages = [unread + first, ...others];
    unread = messages.pop() ?? "";
    for (const { id, method, result } of messages.map((text) => JSON.parse(text))) {
      waiting.get(id ?? method)?.(result);
    }
  });
  let lastId = 0;
  /** @type {(key: number | string) => Promise<any>} */
  const next = (key) => new Promise((resolve) => waiting.set(key, resolve));
  /** @type {(method: string, params?: object, sessionId?: string) => Promise<any>} */
  const call = (method, params, sessionId) => {
    const pipe = /** @type {import("node:stream").Writable} */ (browser.stdio[3]);
    pipe.write(`${JSON.stringify({ id: ++lastId, method, params, sessionId })}\0`);
    return next(lastId);
  };
  const close = () => {
    // First, or the commands that it has not read would reset the pipe.
    browser.stdio.forEach((pipe) => pipe?.destroy());
    browser.kill("SIGKILL");
  };
  return { call, next, close };
}

async function work() {
  const { call, next, close } = launch();
  for (let flow; (flow = flows.shift()); ) {
    const context = await call("Target.createBrowserContext");
    const settings = { ...context, ...viewport, url: "about:blank", enableBeginFrameControl: true };
    const target = await call("Target.createTarget", settings);
    const { sessionId } = await call("Target.attachToTarget", { ...target, flatten: true });
    await call("Page.enable", {}, sessionId);
    const url = `file://${process.cwd()}/site/${flow.path}`;
    await Promise.all([next("Page.loadEventFired"), call("Page.navigate", { url }, sessionId)]);
    for (const { click } of flow.steps) {
      const expression = `document.querySelector(${JSON.stringify(click)}).click()`;
      await call("Runtime.evaluate", { expression }, sessionId);
      const shot = { screenshot: { format: "png", optimizeForSpeed: true } };
      while (!(await call("HeadlessExperimental.beginFrame", shot, sessionId)).screenshotData);
    }
    call("Target.disposeBrowserContext", context);
  }
  close();
}

await Promise.all([work(), work()]);
