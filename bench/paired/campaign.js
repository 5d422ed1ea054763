// Real runs of `framegate run --against` with its default settings. See ./run for the variables.
import { spawn } from "node:child_process";
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

import { gate, makeTrees, median, out } from "./trees.js";

/** @typedef {{kind: string, percent: number, load: string}} Case */
/** @typedef {Case & {verdict: string, status: number, seconds: number, ratio: number}} Run */

const runs = Number(process.env.RUNS ?? 20);
const kinds = (process.env.KINDS ?? "browser tui command").split(" ");
const percents = (process.env.PERCENTS ?? "10 0 5").split(" ").map(Number);
const stopAt = Number(process.env.SLICE ?? Infinity) * 1000;
const journal = join(out, "runs.jsonl");

// Every third run of the unchanged tree has load beside it, of each sort in turn.
function plannedCases() {
  let unchanged = 0;
  return percents.flatMap((percent) =>
    kinds.flatMap((kind) =>
      Array.from({ length: runs }, () => ({
        kind,
        percent,
        load: percent === 0 ? ["", "", "bursts", "", "", "ramp"][unchanged++ % 6] : "",
      })),
    ),
  );
}

/** @returns {Run[]} */
function finishedRuns() {
  const lines = existsSync(journal) ? readFileSync(journal, "utf8").trim().split("\n") : [];
  return lines.map((line) => JSON.parse(line));
}

/** @param {Case} planned */
function play(planned) {
  const { base, head } = makeTrees(planned.kind, planned.percent);
  const script = fileURLToPath(new URL("load.js", import.meta.url));
  const load = planned.load ? spawn(process.execPath, [script, planned.load]) : undefined;
  try {
    const { metric, status, seconds } = gate(head, planned.kind, ["--against", base]);
    const { verdict, ratio, blocks } = metric.paired;
    const run = { ...planned, verdict, status, seconds, ratio, blocks };
    appendFileSync(journal, JSON.stringify(run) + "\n");
    console.error(`${label(planned)}: ${verdict}, ${ratio}, ${seconds.toFixed(1)} s`);
  } finally {
    load?.kill();
  }
}

/** @param {Case} one */
function label({ kind, percent, load }) {
  return `${kind}, ${percent ? `${percent}% slower` : "unchanged"}${load ? ", beside load" : ""}`;
}

/** @param {Run[]} all */
function printTable(all) {
  console.log("| Case | Runs | slower | same | faster | unsure | Ratio | Median s | Longest s |");
  console.log("|---|--:|--:|--:|--:|--:|--:|--:|--:|");
  for (const name of new Set(all.map(label))) {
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

const left = plannedCases().slice(finishedRuns().length);
while (left.length > 0 && performance.now() < stopAt) {
  play(/** @type {Case} */ (left.shift()));
}
printTable(finishedRuns());
if (left.length > 0) {
  console.log(`\n${left.length} runs are left. Run this again to go on.`);
}
process.exitCode = meetsTargets(finishedRuns()) ? 0 : 1;
