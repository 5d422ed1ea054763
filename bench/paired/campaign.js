// Real runs of `framegate run --against` with its default settings. See ./run for the variables.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { hyperfine, tachometer } from "./peers.js";
import { gate, makeTrees, median, out } from "./trees.js";

/** @typedef {{kind: string, percent: number, load: string, peer?: keyof peers}} Case */
/** @typedef {{head: number[], base: number[]}} Block */
/** @typedef {Case & import("./peers.js").Finding & {status?: number, blocks?: Block[]}} Run */

const runs = Number(process.env.RUNS ?? 20);
const only = new RegExp(process.env.ONLY ?? "");
const stopAt = Number(process.env.SLICE ?? Infinity) * 1000;
const journal = join(out, "runs.jsonl");
const kinds = ["browser", "tui", "command"];
const peers = { hyperfine, tachometer };

/** Every third run of the unchanged tree has load beside it, of each sort in turn. */
function plannedCases() {
  let unchanged = 0;
  /** @type {Case[]} */
  const cases = [10, 0, 5].flatMap((percent) =>
    kinds.flatMap((kind) =>
      Array.from({ length: runs }, () => ({
        kind,
        percent,
        load: percent === 0 ? ["", "", "bursts", "", "", "ramp"][unchanged++ % 6] : "",
      })),
    ),
  );
  for (let run = 0; run < runs / 4; run++) {
    for (const percent of [10, 0]) {
      cases.push({ kind: "command", percent, load: "", peer: "hyperfine" });
      cases.push({ kind: "browser", percent, load: "", peer: "tachometer" });
    }
  }
  return cases;
}

function casesLeft() {
  const done = finishedRuns().map(label);
  return plannedCases().filter((one) => {
    const at = done.indexOf(label(one));
    if (at >= 0) {
      done.splice(at, 1);
    }
    return at < 0 && only.test(label(one));
  });
}

/** @returns {Run[]} */
function finishedRuns() {
  const lines = existsSync(journal) ? readFileSync(journal, "utf8").trim().split("\n") : [];
  return lines.map((line) => JSON.parse(line));
}

/** @param {Case} planned */
async function find({ kind, percent, peer }) {
  const { base, head } = makeTrees(kind, percent);
  if (peer) {
    return peers[peer]();
  }
  const { metric, status, seconds } = gate(head, kind, ["--against", base]);
  const { verdict, ratio, blocks } = metric.paired;
  return { verdict, ratio, seconds, status, blocks };
}

/** @param {Case} planned */
async function play(planned) {
  const script = fileURLToPath(new URL("load.js", import.meta.url));
  const load = planned.load ? spawn(process.execPath, [script, planned.load]) : undefined;
  try {
    const run = { ...planned, ...(await find(planned)) };
    appendFileSync(journal, JSON.stringify(run) + "\n");
    console.error(`${label(run)}: ${run.verdict}, ${run.ratio}, ${run.seconds.toFixed(1)} s`);
  } finally {
    load?.kill();
  }
}

/** @param {Case} one */
function label({ kind, percent, load, peer }) {
  const change = percent ? `${percent}% slower` : "unchanged";
  return `${peer ?? kind}, ${change}${load ? ", beside load" : ""}`;
}

/** For tests/paired/noise.json: the first blocks of each unchanged run. @param {Run[]} all */
function writeNoise(all) {
  /** @param {number[]} samples */
  const rounded = (samples) => samples.map((sample) => Number(sample.toFixed(1)));
  /** @type {Record<string, number[][][]>} */
  const noise = {};
  for (const { kind, percent, load, blocks = [] } of all) {
    for (const { head, base } of percent === 0 ? blocks.slice(0, 30) : []) {
      (noise[load ? "load" : kind] ??= []).push([rounded(head), rounded(base)]);
    }
  }
  writeFileSync(join(out, "noise.json"), JSON.stringify(noise).replaceAll("]]],", "]]],\n") + "\n");
}

/** @param {Run[]} all */
function printTable(all) {
  console.log("| Case | Runs | slower | same | faster | unsure | Ratio | Median s | Longest s |");
  console.log("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const name of new Set(all.map(label).sort())) {
    const group = all.filter((run) => label(run) === name);
    const seconds = group.map((run) => run.seconds);
    const cells = [
      name,
      group.length,
      ...["slower", "same", "faster", "unsure"].map(
        (verdict) => group.filter((run) => run.verdict === verdict).length,
      ),
      median(group.map((run) => run.ratio)).toFixed(3),
      median(seconds).toFixed(1),
      Math.max(...seconds).toFixed(1),
    ];
    console.log(`| ${cells.join(" | ")} |`);
  }
}

/** 19 of 20 at 10%, each within a minute, and no false alarm. @param {Run[]} all */
function meetsTargets(all) {
  const catches = kinds.every((kind) => {
    const planted = all.filter((run) => run.kind === kind && run.percent === 10);
    const caught = planted.filter((run) => run.verdict === "slower" && run.seconds < 60);
    return caught.length >= planted.length * 0.95;
  });
  return catches && all.every((run) => run.percent > 0 || run.status === 0);
}

for (const planned of casesLeft()) {
  if (performance.now() < stopAt) {
    await play(planned);
  }
}
writeNoise(finishedRuns());
printTable(finishedRuns());
if (casesLeft().length > 0) {
  console.log(`\n${casesLeft().length} runs are left. Run this again to go on.`);
}
process.exitCode = meetsTargets(finishedRuns().filter((run) => !run.peer)) ? 0 : 1;
