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
  const each = `xargs -a pairs.txt -n 2 -P ${cores}`;
  const script = fileURLToPath(new URL("resident.js", import.meta.url));
  const resident = (/** @type {string} */ tool) =>
    `sh -c "seq 0 ${cores - 1} | xargs -n 1 -P ${cores} node '${script}' ${tool} ${cores}"`;
  const commands = [
    `${framegate} a b`,
    `${each} ${odiff}`,
    resident("odiff"),
    `${each} ${blazediff}`,
    resident("blazediff"),
  ];
  // xargs gives 123 when a command says that its pair differs.
  [1, 123, 0, 123, 0].forEach((status, index) => expectStatus(commands[index] ?? "", status));
  heading("Folder, ms", "framegate", "odiff", "odiff servers", "blazediff", "blazediff in Node");
  report(`${names.length} pairs`, medians(commands, 3, 1), 3);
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
