import { spawn, spawnSync } from "node:child_process";
import { cpSync, readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";

import { heading, row, runSuite } from "../gate.js";

const here = (/** @type {string} */ file) => fileURLToPath(new URL(file, import.meta.url));
const runs = Number(process.env.RUNS ?? 18);
const out = `${process.env.BENCH_OUT}/projects`;

/**
 * @param {string} name
 * @param {number} count
 * @param {() => [string, boolean][]} run gives each still, and whether it passed
 */
function campaign(name, count, run) {
  const stills = Array.from({ length: count }, (_, index) => {
    const cores = index % 3 === 2 ? availableParallelism() : 0;
    const load = Array.from({ length: cores }, () => spawn("sha256sum", ["/dev/zero"]));
    try {
      return run();
    } finally {
      load.forEach((child) => child.kill());
    }
  }).flat();
  const failed = stills.filter(([, passed]) => !passed).map(([still]) => still);
  row(name, stills.length, failed.length, [...new Set(failed)].join(", "));
  return failed.length;
}

/**
 * @param {string} folder
 * @param {string[]} options
 * @param {string[]} forGoldens
 * @returns {() => [string, boolean][]}
 */
function framegateOn(folder, options, forGoldens = []) {
  const suite = `${out}/${folder}/framegate.yaml`;
  const first = runSuite(suite, [...options, ...forGoldens, "--update-goldens"]);
  cpSync(`${first.folder}/goldens`, `${out}/${folder}/goldens`, { recursive: true });
  return () => runSuite(suite, options, null).stills.map(({ name, verdict }) => [name, verdict === "same"]);
}

/**
 * @param {string} query
 * @param {string[]} options
 * @returns {[string, boolean][]}
 */
function playwright(query, options = []) {
  const words = [here("../node_modules/@playwright/test/cli.js"), "test", "-c", here("."), ...options];
  const report = `${out}/playwright.json`;
  const env = { ...process.env, QUERY: query, PLAYWRIGHT_JSON_OUTPUT_FILE: report };
  spawnSync("node", words, { cwd: `${out}/hard`, env });
  /** @type {{title: string, ok: boolean}[]} */
  const specs = JSON.parse(readFileSync(report, "utf8")).suites[0].specs;
  return specs.map(({ title, ok }) => [title, ok]);
}

rmSync(out, { recursive: true, force: true });
cpSync(here("../../tests/e2e/hard"), `${out}/hard`, { recursive: true });
cpSync(here("../../framegate.yaml"), `${out}/app/framegate.yaml`);
for (const part of ["switchyardd", "switchyard", "switchyard-seed", "web", "programs"]) {
  cpSync(here(`../../build/seed/${part}`), `${out}/app/build/seed/${part}`, { recursive: true });
}

heading("Pages", "Captures", "False failures", "On");
const failures =
  campaign("Hard pages", runs * 1.5, framegateOn("hard", [], ["--var", "query=plain"])) +
  campaign("Reference app", runs, framegateOn("app", ["--no-build", "--kind", "stills"]));
playwright("plain", ["--update-snapshots"]);
campaign("Hard pages, Playwright, against the twins", 3, () => playwright("hard"));
playwright("hard", ["--update-snapshots"]);
campaign("Hard pages, Playwright, against its own first take", runs / 3, () => playwright("hard"));
process.exitCode = failures > 0 ? 1 : 0;
