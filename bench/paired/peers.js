// The same trees through hyperfine and tachometer, with their default numbers of samples.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { out } from "./trees.js";

/** @typedef {{verdict: string, ratio: number, seconds: number}} Finding */

const report = join(out, "peer.json");

/** Returns the seconds that it took. @param {string} program @param {string[]} args */
function timed(program, args) {
  const start = performance.now();
  execFileSync(program, args, { cwd: out, stdio: "pipe" });
  return (performance.now() - start) / 1000;
}

/** By the gate's own rule, from a peer's interval. @param {number} low @param {number} high */
function verdictOf(low, high) {
  if (low >= 0.97 && high <= 1.03) {
    return "same";
  }
  if (low > 1) {
    return "slower";
  }
  return high < 1 ? "faster" : "unsure";
}

/** It gives no verdict, so its "ratio ± spread" stands for the interval. @returns {Finding} */
export function hyperfine() {
  const commands = ["base", "head"].map((tree) => `env -C ${tree} perl work.pl command`);
  const seconds = timed("hyperfine", ["-N", "--warmup=1", "--export-json", report, ...commands]);
  const [base, head] = JSON.parse(readFileSync(report, "utf8")).results;
  const ratio = head.mean / base.mean;
  const spread = ratio * Math.hypot(base.stddev / base.mean, head.stddev / head.mean);
  return { verdict: verdictOf(ratio - spread, ratio + spread), ratio, seconds };
}

/** It samples until its interval is clear of 3% either way. @returns {Promise<Finding>} */
export async function tachometer() {
  const driver = spawn("/usr/bin/chromedriver", ["--port=0"], { detached: true });
  try {
    let port;
    for (let said = ""; !port; port = /successfully on port (\d+)/.exec(said)?.[1]) {
      said += await once(driver.stdout, "data");
    }
    const benchmarks = ["base", "head"].map((name) => ({
      name,
      url: `${name}/tachometer.html`,
      measurement: { mode: "performance", entryName: "work" },
      browser: {
        name: "chrome",
        headless: true,
        binary: process.env.CHROMIUM,
        remoteUrl: `http://127.0.0.1:${port}`,
        addArguments: ["--no-sandbox"],
      },
    }));
    const config = join(out, "tachometer.json");
    writeFileSync(config, JSON.stringify({ autoSampleConditions: ["3%"], benchmarks }));
    const program = fileURLToPath(new URL("node_modules/.bin/tach", import.meta.url));
    const seconds = timed(program, ["--config", config, "--json-file", report]);
    const head = JSON.parse(readFileSync(report, "utf8")).benchmarks[1];
    const { low, high } = head.differences[0].percentChange;
    const verdict = verdictOf(1 + low / 100, 1 + high / 100);
    return { verdict, ratio: 1 + (low + high) / 200, seconds };
  } finally {
    // With the browsers that it leaves behind.
    process.kill(-Number(driver.pid), "SIGKILL");
  }
}
