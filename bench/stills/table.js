import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";

import { heading, quantile, row } from "../gate.js";
import { fullPages, makeProject, oneStill, sampleFlows, swaggerFlows, writeFlows } from "./scenes.js";

const here = (/** @type {string} */ file) => fileURLToPath(new URL(file, import.meta.url));
const project = `${process.env.BENCH_OUT}/project`;
const only = new RegExp(process.env.ONLY ?? "");
const rounds = Number(process.env.ROUNDS ?? 3);
const framegate = [`${process.env.FRAMEGATE}`, "run"];
const playwright = ["node", here("../node_modules/@playwright/test/cli.js"), "test", "-c", here(".")];

/**
 * Throws unless it ends with `status`: a tool that fails early would look fast.
 * @param {string[]} command
 */
function seconds([program, ...words], status = 0) {
  const began = performance.now();
  const env = { ...process.env, CI: "" };
  const ran = spawnSync(program, words, { cwd: project, env, maxBuffer: 1e9 });
  if (ran.status !== status) {
    throw new Error(`${words.join(" ")} ended with ${ran.status}:\n${ran.stdout}${ran.stderr}`);
  }
  return (performance.now() - began) / 1000;
}

const forget = (/** @type {string} */ folder) =>
  rmSync(`${project}/${folder}`, { recursive: true, force: true });

function writeOurs() {
  forget("goldens");
  return seconds([...framegate, "--update-goldens"]) + seconds([framegate[0], "approve"]);
}

function writeTheirs() {
  forget("snapshots");
  return seconds([...playwright, "--update-snapshots"]);
}

/** @param {string} folder */
const bytesIn = (folder) =>
  readdirSync(`${project}/${folder}`)
    .map((file) => statSync(`${project}/${folder}/${file}`).size)
    .reduce((sum, size) => sum + size);

/**
 * Takes turns between the tools, so that a machine which slows down slows both.
 * @param {string} name
 * @param {number} target
 * @param {() => number} ours
 * @param {() => number} theirs
 */
function compare(name, target, ours, theirs) {
  const pairs = Array.from({ length: rounds }, () => [ours(), theirs()]);
  const [own, peer] = [0, 1].map((side) => quantile(pairs.map((pair) => pair[side])));
  const short = peer / own < target ? `, short of ${target}x` : "";
  row(name, own.toFixed(2), peer.toFixed(2), `${(peer / own).toFixed(1)}x${short}`);
}

/**
 * @param {string} name
 * @param {import("./scenes.js").Flow[]} flows
 * @param {{passing: number, writing?: number}} targets
 */
function compareOn(name, flows, { passing, writing }) {
  makeProject(project);
  writeFlows(project, flows);
  if (writing) {
    compare(`${name}, writing goldens`, writing, writeOurs, writeTheirs);
  } else {
    writeOurs();
    writeTheirs();
  }
  compare(`${name}, passing`, passing, () => seconds(framegate), () => seconds(playwright));
  const [own, peer] = ["goldens", "snapshots"].map(bytesIn);
  row(`${name}, MB of goldens`, (own / 1e6).toFixed(2), (peer / 1e6).toFixed(2), `${(peer / own).toFixed(2)}x`);
}

heading("Case", "framegate, s", "Playwright, s", "Ratio");
if (only.test("sample")) {
  compareOn("120 stills", sampleFlows(12), { passing: 2.5, writing: 4 });
  const bare = Array.from({ length: rounds }, () => seconds(["node", here("bare.js")]));
  row("120 stills, bare capture loop", quantile(bare).toFixed(2), "", "");
  writeFlows(project, sampleFlows(12, 1));
  compare("120 stills, all changed", 4, () => seconds(framegate, 1), () => seconds(playwright, 1));
}
if (only.test("one")) {
  compareOn("One still", oneStill(), { passing: 3 });
}
if (only.test("full")) {
  compareOn("20 full pages", fullPages(), { passing: 2 });
}
if (only.test("real")) {
  compareOn("Swagger UI, 120 stills", swaggerFlows(), { passing: 2.5, writing: 4 });
}
if (only.test("growth")) {
  heading("Stills", "Passing, s", "Peak memory of the largest process, MiB");
  for (const flows of [12, 120]) {
    makeProject(project);
    writeFlows(project, sampleFlows(flows));
    writeOurs();
    const time = seconds(["/usr/bin/time", "-f", "%M", "-o", "peak", ...framegate]);
    row(flows * 10, time.toFixed(1), Math.round(Number(readFileSync(`${project}/peak`)) / 1024));
  }
}
