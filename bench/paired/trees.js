import { spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const out = process.env.BENCH_OUT ?? "";
const targetMs = 50;

/**
 * Runs one scenario of a tree, and returns its metric, the exit status and the seconds it took.
 * @param {string} tree @param {string} kind @param {string[]} more
 */
export function gate(tree, kind, more) {
  const folder = join(out, "last-run");
  rmSync(folder, { recursive: true, force: true });
  const start = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.env.FRAMEGATE ?? "framegate",
    ["run", "--only", kind, "--out", folder, ...more],
    { cwd: tree, encoding: "utf8" },
  );
  const seconds = (performance.now() - start) / 1000;
  if (status !== 0 && status !== 1) {
    throw new Error(stdout + stderr);
  }
  const [metric] = JSON.parse(readFileSync(join(folder, "results.json"), "utf8")).metrics;
  return { metric, status, seconds };
}

/** @param {string} name @param {string} kind @param {number} rounds */
function makeTree(name, kind, rounds) {
  const tree = join(out, name);
  cpSync(fileURLToPath(new URL("app", import.meta.url)), tree, { recursive: true });
  writeFileSync(join(tree, "rounds.json"), JSON.stringify({ [kind]: Math.round(rounds) }));
  // The fence shows the whole work tree around a suite, which here should be the app alone.
  spawnSync("git", ["init", "--quiet", tree]);
  return tree;
}

/**
 * The time with no work, and the time of one round, while nothing disturbs this machine.
 * @param {string} kind
 * @returns {{idleMs: number, roundMs: number}}
 */
function costs(kind) {
  const file = join(out, `${kind}-costs.json`);
  if (!existsSync(file)) {
    /** @param {number} rounds */
    const time = (rounds) =>
      gate(makeTree("sizing", kind, rounds), kind, ["--samples", "25"]).metric.summary.min;
    const idleMs = time(0);
    let rounds = 1e6;
    for (let attempt = 0; attempt < 2; attempt++) {
      rounds *= (targetMs - idleMs) / (time(rounds) - idleMs);
    }
    writeFileSync(file, JSON.stringify({ idleMs, roundMs: (targetMs - idleMs) / rounds }));
  }
  return JSON.parse(readFileSync(file, "utf8"));
}

/**
 * A base whose metric takes about 50 ms, and a head that is slower by `percent`.
 * @param {string} kind @param {number} percent
 */
export function makeTrees(kind, percent) {
  const { idleMs, roundMs } = costs(kind);
  return {
    base: makeTree("base", kind, (targetMs - idleMs) / roundMs),
    head: makeTree("head", kind, (targetMs * (1 + percent / 100) - idleMs) / roundMs),
  };
}

/** @param {number[]} values */
export function median(values) {
  const sorted = [...values].sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}
