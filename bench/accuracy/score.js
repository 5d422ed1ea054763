// Scores each rule on the set that corpus.js wrote: node score.js FOLDER

import { join } from "node:path";
import { diff } from "./diff.js";

const folder = process.argv[2] ?? ".";
const mistakes = [];

console.log("| Half | Rule | Real changes missed | False alarms |\n|---|---|---|---|");
for (const half of ["tuning", "held-out"]) {
  for (const rule of ["default", "playwright", "exact"]) {
    const cells = Object.entries({ changed: "same", harmless: "changed" }).map(([label, wrong]) => {
      const files = diff(join(folder, half, label), "--rule", rule);
      return { label, files, wrong: files.filter((file) => file.verdict === wrong) };
    });
    const counts = cells.map(({ files, wrong }) => `${wrong.length} of ${files.length}`);
    console.log(`| ${[half, rule, ...counts].join(" | ")} |`);
    for (const { label, wrong } of rule === "default" ? cells : []) {
      mistakes.push(...wrong.map((file) => `${half}/${label}/${file.name}: ${file.pixels} px`));
    }
  }
}
console.log(`\nThe default rule's mistakes:\n${mistakes.join("\n") || "none"}`);
