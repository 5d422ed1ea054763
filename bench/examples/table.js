// Records each example's baselines in a copy, which must then pass, and fail with each planted
// change: node examples.js [NAME...]

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname } from "node:path";

import { heading, row, runSuite } from "../gate.js";

const framegate = `${process.env.FRAMEGATE}`;
const all = ["event-log", "replay", "session-start", "xz"];

heading("Example", "Planted", "What failed");
for (const name of process.argv.length > 2 ? process.argv.slice(2) : all) {
  // Laid out like the checkout, for the example that runs the reference app.
  const tree = mkdtempSync(`${tmpdir()}/examples-`);
  const cwd = `${tree}/examples/${name}`;
  cpSync(`../../examples/${name}`, cwd, { recursive: true });
  cpSync(`${dirname(framegate)}/seed`, `${tree}/build/seed`, { recursive: true });
  execFileSync("git", ["init", "--quiet", tree]);

  const suite = `${cwd}/framegate.yaml`;
  const { folder } = runSuite(suite, ["--no-build", "--record"]);
  execFileSync(framegate, ["approve", folder, "--budgets"], { cwd });
  runSuite(suite, ["--no-build"]);
  row(name, "nothing", "nothing");
  for (const patch of readdirSync(cwd).filter((file) => file.endsWith(".patch"))) {
    execFileSync("git", ["apply", patch], { cwd });
    const { scenarios, metrics } = runSuite(suite, ["--no-build"], 1);
    const failed = [...scenarios, ...metrics].filter((part) => part.status !== "pass");
    row(name, patch, failed.map((part) => part.name).join(", "));
    execFileSync("git", ["apply", "--reverse", patch], { cwd });
  }
  rmSync(tree, { recursive: true });
}
