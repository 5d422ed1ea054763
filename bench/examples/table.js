import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";

import { heading, quantile, row, runSuite } from "../gate.js";

const framegate = `${process.env.FRAMEGATE}`;
const only = new RegExp(process.env.ONLY ?? "");
const runs = Number(process.env.RUNS ?? 20);
/** @type {Record<string, string>} */
const programs = { "agent-factory": "af", etcd: "etcd", ttyd: "ttyd", "vite-postgres": "psql" };

/** @param {import("../gate.js").Results} results */
function failures({ scenarios, stills, metrics }) {
  const failed = [...scenarios, ...stills, ...metrics].filter((part) => part.status !== "pass");
  return failed.map((part) => part.name).join(", ");
}

/**
 * @param {string} name
 * @param {string} tree laid out like the checkout, for the example that runs the reference app
 */
function tryExample(name, tree) {
  const cwd = `${tree}/examples/${name}`;
  cpSync(`../../examples/${name}`, cwd, { recursive: true });
  cpSync(`${dirname(framegate)}/seed`, `${tree}/build/seed`, { recursive: true });
  execFileSync("git", ["init", "--quiet", tree]);

  const suite = `${cwd}/framegate.yaml`;
  const options = name === "session-start" ? ["--no-build"] : [];
  const { folder } = runSuite(suite, [...options, "--record", "--update-goldens"]);
  execFileSync(framegate, ["approve", folder, "--budgets"], { cwd });

  const controls = Array.from({ length: runs }, () => {
    const began = performance.now();
    const failed = failures(runSuite(suite, ["--no-build"], null));
    return { failed, seconds: (performance.now() - began) / 1000 };
  });
  const passed = controls.filter(({ failed }) => failed === "").length;
  const seconds = quantile(controls.map((control) => control.seconds)).toFixed(1);
  row(name, "nothing", `${passed} of ${runs} pass, in ${seconds} s`, controls.map(({ failed }) => failed).join(" ").trim());
  process.exitCode ||= passed < runs ? 1 : 0;

  for (const patch of readdirSync(cwd).filter((file) => file.endsWith(".patch"))) {
    execFileSync("git", ["apply", patch], { cwd });
    row(name, patch, "fails", failures(runSuite(suite, options, 1)));
    execFileSync("git", ["apply", "--reverse", patch], { cwd });
  }
}

heading("Example", "Planted", "Result", "What failed");
for (const { name } of readdirSync("../../examples", { withFileTypes: true }).filter((entry) => entry.isDirectory() && only.test(entry.name))) {
  if (name in programs && spawnSync("which", [programs[name]]).status !== 0) {
    row(name, "", `not run: \`${programs[name]}\` is not on PATH`, "");
    continue;
  }
  const tree = mkdtempSync(`${tmpdir()}/examples-`);
  try {
    tryExample(name, tree);
  } finally {
    rmSync(tree, { recursive: true });
  }
}
