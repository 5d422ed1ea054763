// The peers run the commands of framegate.yaml, with the fence's locale.

import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { heading, quantile, row, runSuite, samplesOf } from "../gate.js";

const env = { PATH: process.env.PATH, LANG: "C.UTF-8" };

/** @returns {number[]} in ms */
function hyperfine() {
  const file = `${process.env.BENCH_OUT}/hyperfine.json`;
  const options = ["-N", "--warmup", "5", "--runs", "50", "--export-json", file];
  execFileSync("hyperfine", [...options, "seq 1"], { env, stdio: "ignore" });
  const { times } = JSON.parse(readFileSync(file, "utf8")).results[0];
  return times.map((/** @type {number} */ seconds) => 1000 * seconds);
}

/** @param {string} size */
function gnuTime(size) {
  const command = ["dd", "if=/dev/zero", `bs=${size}`, "count=1", "status=none"];
  const ran = spawnSync("time", ["-f", "%M", ...command], { env, stdio: [0, "ignore", "pipe"] });
  return Number(ran.stderr);
}

// In turns, so that a machine which slows down slows both.
const ours = [];
const theirs = [];
for (let round = 0; round < 10; round++) {
  ours.push(...samplesOf(runSuite("framegate.yaml", ["--only", "time"]), "time"));
  theirs.push(...hyperfine());
}
heading("Median of", "framegate", "Peer", "Difference");
const gap = quantile(ours) - quantile(theirs);
row("seq 1", ...[quantile(ours), quantile(theirs), gap].map((ms) => `${ms.toFixed(3)} ms`));
let met = Math.abs(gap) <= 0.2;

const results = runSuite("framegate.yaml", ["--only", "memory"]);
for (const size of ["1K", "16M", "256M"]) {
  const samples = samplesOf(results, `memory_${size}`);
  const [own, peer] = [quantile(samples) / 1024, quantile(samples.map(() => gnuTime(size)))];
  row(`dd bs=${size}`, `${own} KiB`, `${peer} KiB`, `${(100 * (own / peer - 1)).toFixed(1)}%`);
  met &&= Math.abs(own / peer - 1) <= 0.02;
}
process.exitCode = met ? 0 : 1;
