// Writes a recording of about KIB kibibytes, and the transcript that replaying it must give:
// node generate.mjs WORKLOAD KIB FOLDER

import { writeFileSync } from "node:fs";

/** @type {Record<string, (index: number) => string[]>} the pieces of one message */
const workloads = {
  chat: (index) => [`Message ${index} is short, and comes whole.`],
  tokens: (index) => `Message ${index} comes one word at a time.`.split(/(?= )/),
  code: (index) => [`if (row["${index}"]) {\n\treturn "a\\b";\n}\n`.repeat(20)],
  unicode: (index) => [`${index}: 再生のテスト, проверка, 🙂 `.repeat(8)],
  large: (index) => [`${index} `.padEnd(100_000, "output of a tool ")],
};

const [name = "", kib, folder] = process.argv.slice(2);
let recording = "";
let transcript = "";
for (let index = 0; recording.length < Number(kib) * 1024; index++) {
  const pieces = workloads[name]?.(index) ?? process.exit(2);
  const role = index % 2 ? "agent" : "user";
  recording += pieces.map((delta) => `${JSON.stringify({ delta })}\n`).join("");
  recording += `${JSON.stringify({ end: role })}\n`;
  transcript += `${role}: ${pieces.join("")}\n`;
}
writeFileSync(`${folder}/recording`, recording);
writeFileSync(`${folder}/expected`, transcript);
