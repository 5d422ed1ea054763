// Times whole processes on the pairs that pairs.js wrote: node measure.js FOLDER [pairs|folder|memory]

import { execFileSync, spawnSync } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

const modules = fileURLToPath(new URL("../node_modules", import.meta.url));
const framegate = `'${process.env.FRAMEGATE}' diff`;
// The same threshold as framegate's, and anti-aliasing excused as framegate excuses it.
const odiff = `'${modules}/@odiff/linux-${process.arch}/odiff' --threshold 0.2 --aa`;
const blazediff = `'${modules}/@blazediff/bin-linux-${process.arch}/blazediff' -t 0.2 -a`;

/**
 * Takes turns between the commands, so that a machine which slows down slows them all.
 * @param {string[]} commands
 * @param {number} rounds
 * @param {number} runs in a round
 * @returns {number[]} each command's median, in ms
 */
function medians(commands, rounds, runs) {
  /** @type {number[][]} */
  const times = commands.map(() => []);
  const options = ["-N", "-i", "--runs", `${runs}`, "--export-json", "times.json"];
  for (let round = 0; round < rounds; round++) {
    execFileSync("hyperfine", [...options, ...commands], { stdio: "ignore" });
    const { results } = JSON.parse(readFileSync("times.json", "utf8"));
    times.forEach((list, index) => list.push(...results[index].times));
  }
  return times.map((list) => 1000 * (list.sort((a, b) => a - b)[list.length >> 1] ?? NaN));
}

/** A tool that fails early would look fast. */
function expectStatus(/** @type {string} */ command, /** @type {number} */ wanted) {
  const { status, stderr } = spawnSync(command, { shell: true });
  if (status !== wanted) {
    throw new Error(`${command} ended with ${status}, not ${wanted}: ${stderr}`);
  }
}

/**
 * @param {string} name
 * @param {number[]} figures framegate's, then the peers'
 * @param {number} target
 */
function report(name, figures, target) {
  const [ours = NaN, ...peers] = figures;
  const ratio = Math.min(...peers) / ours;
  const cells = figures.map((figure) => figure.toFixed(figure < 100 ? 1 : 0));
  const verdict = `${ratio.toFixed(1)}x${ratio < target ? `, short of ${target}x` : ""}`;
  console.log(`| ${[name, ...cells, verdict].join(" | ")} |`);
}

/** @param {string[]} titles */
function heading(...titles) {
  console.log(`\n| ${titles.join(" | ")} | Ratio |\n${"|---".repeat(titles.length + 1)}|`);
}

/**
 * @param {string} size
 * @param {string} variant
 * @param {boolean} image
 */
function commandsFor(size, variant, image) {
  const files = `${size}-base.png ${size}-${variant}.png`;
  const out = image ? " out.png" : "";
  return [
    `${framegate} ${files}${out && ` --out${out}`}`,
    `${odiff} ${files}${out}`,
    `${blazediff} ${files}${out}`,
  ];
}

function pairs() {
  for (const image of [false, true]) {
    heading(image ? "With the diff image, ms" : "Verdict only, ms", "framegate", "odiff", "blazediff");
    for (const size of ["desktop", "phone", "tall"]) {
      for (const variant of ["equal", "slight", "whole"]) {
        const commands = commandsFor(size, variant, image);
        const statuses = variant === "equal" ? [0, 0, 0] : [1, 22, 1];
        commands.forEach((command, index) => expectStatus(command, statuses[index] ?? 0));
        const times = size === "tall" ? medians(commands, 3, 1) : medians(commands, 3, 5);
        report(`${size}, ${variant}`, times, 2);
      }
    }
  }
}

function folder() {
  const names = readdirSync("a");
  const cores = availableParallelism();
  writeFileSync("pairs.txt", names.map((name) => `a/${name} b/${name}\n`).join(""));
  // One odiff server for each core, each with its share of the requests.
  const options = { threshold: 0.2, antialiasing: true };
  const servers = Array.from({ length: cores }, (_, core) => {
    const requests = names
      .filter((_name, index) => index % cores === core)
      .map((name, requestId) => ({ requestId, base: `a/${name}`, compare: `b/${name}`, options }));
    writeFileSync(`${core}.jsonl`, requests.map((one) => `${JSON.stringify(one)}\n`).join(""));
    return `${odiff.split(" --")[0]} --server <${core}.jsonl >${core}.answers &`;
  });
  writeFileSync("servers.sh", `${servers.join("\n")}\nwait\n`);
  const each = `xargs -a pairs.txt -n 2 -P ${cores}`;
  const commands = [`${framegate} a b`, "sh servers.sh", `${each} ${odiff}`, `${each} ${blazediff}`];
  const times = medians(commands, 3, 1);
  const answers = servers.map((_, core) => readFileSync(`${core}.answers`, "utf8")).join("");
  if (answers.match(/"match"/g)?.length !== names.length) {
    throw new Error("odiff's servers did not compare every pair");
  }
  expectStatus(`${framegate} a b`, 1);
  heading("Folder, ms", "framegate", "odiff servers", "odiff by xargs", "blazediff by xargs");
  report(`${names.length} pairs`, times, 3);
}

function memory() {
  heading("Peak memory on the tall pair, MB", "framegate", "odiff", "blazediff");
  for (const image of [false, true]) {
    for (const variant of ["slight", "whole"]) {
      const peaks = commandsFor("tall", variant, image).map((command) => {
        spawnSync(`/usr/bin/time --quiet -f %M -o peak.txt ${command}`, { shell: true });
        return Number(readFileSync("peak.txt", "utf8")) / 1024;
      });
      report(`${variant}${image ? ", with the diff image" : ""}`, peaks, 2);
    }
  }
}

const [place = ".", only] = process.argv.slice(2);
process.chdir(place);
for (const part of [pairs, folder, memory]) {
  if (only === undefined || only === part.name) {
    part();
  }
}
