import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";

import { heading, quantile, row, runSuite, samplesOf } from "../gate.js";

/**
 * The usual way: `send-keys`, and then `capture-pane` every 5 ms.
 * @param {number} delay
 * @param {number} keys
 */
async function poll(delay, keys) {
  const folder = mkdtempSync(`${tmpdir()}/poll-`);
  const tmux = (/** @type {string[]} */ ...words) =>
    execFileSync("tmux", ["-f", "/dev/null", "-S", `${folder}/socket`, ...words]).toString();
  const until = async (/** @type {string} */ text) => {
    while (!tmux("capture-pane", "-p").includes(text)) await sleep(5);
  };
  tmux("new-session", "-d", "perl", "delay.pl", `${delay}`);
  try {
    await until("ready");
    const times = [];
    for (let count = 1; count <= keys; count++) {
      const began = performance.now();
      tmux("send-keys", "x");
      await until(`answer ${count}.`);
      times.push(performance.now() - began);
    }
    return times;
  } finally {
    tmux("kill-server");
    rmSync(folder, { recursive: true });
  }
}

const results = runSuite("framegate.yaml");
const floor = quantile(samplesOf(results, "delay_0"));
heading("Delay", "framegate: median", "Rise", "Worst", "Polling: median", "Rise", "Worst");
let pollingFloor = NaN;
for (const delay of [0, 5, 10, 20, 50, 200]) {
  const ours = samplesOf(results, `delay_${delay}`);
  const polled = await poll(delay, ours.length);
  pollingFloor = delay === 0 ? quantile(polled) : pollingFloor;
  const cells = (/** @type {number[]} */ times, /** @type {number} */ least) =>
    [quantile(times), quantile(times) - least, quantile(times, 1)].map((ms) => ms.toFixed(2));
  row(delay, ...cells(ours, floor), ...cells(polled, pollingFloor));
  if (!(Math.abs(quantile(ours) - floor - delay) <= Math.max(1, 0.05 * delay))) {
    process.exitCode = 1;
  }
}
