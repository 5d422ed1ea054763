import { spawnSync } from "node:child_process";
import { join } from "node:path";

/**
 * framegate's verdicts on FOLDER/a against FOLDER/b.
 * @param {string} folder
 * @param {string[]} options
 * @returns {{ name: string, verdict: string, pixels: number }[]}
 */
export function diff(folder, ...options) {
  const args = ["diff", join(folder, "a"), join(folder, "b"), "--json", ...options];
  const { status, stdout, stderr } = spawnSync(process.env.FRAMEGATE ?? "framegate", args, {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0 && status !== 1) {
    throw new Error(`framegate ${args.join(" ")} ended with ${status}: ${stderr}${stdout}`);
  }
  return JSON.parse(stdout).files;
}
