// What the benchmarks that run suites share.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync } from "node:fs";

/**
 * @typedef {object} Results
 * @property {{ name: string, samples: number[], value: number, status: string }[]} metrics
 * @property {{ name: string, status: string }[]} scenarios
 * @property {{ name: string, verdict: string, status: string }[]} stills
 * @property {{ label: string, milestones: Record<string, number>,
 *   stages: Record<string, number> }[]} turns
 */

/**
 * `framegate run`, which throws unless it ends with `status`, or that is null.
 * @param {string} suite
 * @param {string[]} options
 * @param {number | null} status
 * @returns {Results & { folder: string }}
 */
export function runSuite(suite, options = [], status = 0) {
  const folder = mkdtempSync(`${process.env.BENCH_OUT}/run-`);
  const ran = spawnSync(`${process.env.FRAMEGATE}`, ["run", suite, "--out", folder, ...options], {
    env: { ...process.env, CI: "" },
  });
  if (status !== null && ran.status !== status) {
    throw new Error(`${suite} ended with ${ran.status}, not ${status}:\n${ran.stdout}${ran.stderr}`);
  }
  return { ...JSON.parse(readFileSync(`${folder}/results.json`, "utf8")), folder };
}

/**
 * @param {Results} results
 * @param {string} name
 */
export const samplesOf = (results, name) =>
  results.metrics.find((metric) => metric.name === name)?.samples ?? [];

/**
 * By nearest rank.
 * @param {number[]} values
 */
export const quantile = (values, share = 0.5) =>
  values.toSorted((a, b) => a - b)[Math.ceil(share * values.length) - 1] ?? NaN;

/** @param {(string | number)[]} cells */
export const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {string[]} titles */
export const heading = (...titles) =>
  console.log(`\n| ${titles.join(" | ")} |\n${"|---".repeat(titles.length)}|`);
