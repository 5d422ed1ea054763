// Keeps every core busy in `bursts` that come and go, or in a `ramp` that grows steadily.
import { availableParallelism } from "node:os";
import { Worker, isMainThread, workerData } from "node:worker_threads";

const rampMs = 20_000;

/** @param {number} ms */
function work(ms) {
  for (const end = performance.now() + ms; performance.now() < end; );
}

/** @param {number} ms */
function rest(ms) {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
}

if (isMainThread) {
  for (let core = 0; core < availableParallelism(); core++) {
    new Worker(new URL(import.meta.url), { workerData: process.argv[2] });
  }
  // Ends with the process that holds the other end.
  process.stdin.on("end", () => process.exit()).resume();
} else {
  for (;;) {
    if (workerData === "bursts") {
      work(200 + Math.random() * 1800);
      rest(200 + Math.random() * 1800);
    } else {
      const share = Math.min(performance.now() / rampMs, 1);
      work(10 * share);
      rest(10 * (1 - share));
    }
  }
}
