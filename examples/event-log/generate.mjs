// Writes a log of COUNT events, twenty to a turn, on standard output: node generate.mjs COUNT

import { writeSync } from "node:fs";

const kinds = ["prompt", "thought", "tool", "reply"];
const count = Number(process.argv[2]);
for (let first = 0; first < count; first += 20) {
  let lines = "";
  for (let index = first; index < Math.min(first + 20, count); index++) {
    const body = `line ${index} of the session. `.repeat(20 + (index % 45));
    lines += `${JSON.stringify({ turn: `turn-${first}`, kind: kinds[index % 4], body })}\n`;
  }
  writeSync(1, lines);
}
