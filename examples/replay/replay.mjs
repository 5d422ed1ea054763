// Turns a recording into a transcript: node replay.mjs batch|stream RECORDING TRANSCRIPT
// Batch form reads the whole file at once. Stream form holds only a piece of it.

import { createReadStream, openSync, readFileSync, writeSync } from "node:fs";

const [form, recording = "", transcript = ""] = process.argv.slice(2);
const output = openSync(transcript, "w");
const pieces =
  form === "batch" ? [readFileSync(recording, "utf8")] : createReadStream(recording, "utf8");

let events = 0;
let message = "";
let rest = "";
for await (const piece of pieces) {
  const lines = (rest + piece).split("\n");
  rest = lines.pop() ?? "";
  let text = "";
  for (const line of lines) {
    const event = JSON.parse(line);
    if (event.end) {
      text += `${event.end}: ${message}\n`;
      message = "";
    } else {
      message += event.delta;
    }
  }
  events += lines.length;
  writeSync(output, text);
}
console.log(JSON.stringify({ events }));
