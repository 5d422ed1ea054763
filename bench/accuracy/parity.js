// Checks `--rule playwright` against Playwright's comparator, on pieces of the renders that corpus.js
// wrote: node parity.js FOLDER. The pieces have any width, are cut through the changes so that those
// meet the border, and some are translucent or of unequal size.

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { PNG } from "pngjs";
import { diff } from "./diff.js";
import { randomBelow } from "./noise.js";

const { utils } = createRequire(import.meta.url)("playwright-core/lib/coreBundle");
const playwrightCompare = utils.getComparator("image/png");
const folder = process.argv[2] ?? ".";
const thresholds = [0.2, 0.2, 0.1, 0.03, 0];
const below = randomBelow(1);

/**
 * @param {PNG} image
 * @param {{ x: number, y: number, width: number, height: number }} box
 * @param {boolean} translucent
 */
function cut(image, { x, y, width, height }, translucent) {
  const piece = new PNG({ width, height });
  PNG.bitblt(image, piece, x, y, width, height, 0, 0);
  for (let at = 0; translucent && at < piece.data.length; at += 4) {
    piece.data[at + 3] = Math.min(255, 300 - piece.data.readUInt8(at + 2)) & 0xfd;
  }
  return PNG.sync.write(piece, { colorType: translucent ? 6 : 2 });
}

/** @type {Map<string, number>} */
const wanted = new Map();
const source = join(folder, "held-out", "changed");
for (const name of readdirSync(join(source, "a"))) {
  const before = PNG.sync.read(readFileSync(join(source, "a", name)));
  const after = PNG.sync.read(readFileSync(join(source, "b", name)));
  const first = before.data.findIndex((byte, at) => byte !== after.data[at]) >> 2;
  for (const threshold of thresholds) {
    const x = Math.max(0, (first % before.width) + 1 - below(20));
    const y = Math.max(0, Math.floor(first / before.width) + 1 - below(8));
    const width = Math.min(20 + below(300), before.width - x);
    const box = { x, y, width, height: Math.min(9 + below(90), before.height - y) };
    const translucent = below(3) === 0;
    const a = cut(before, box, translucent);
    const b = cut(after, { ...box, width: width - Number(below(10) === 0) }, translucent);
    const file = `${wanted.size}.png`;
    for (const [side, bytes] of Object.entries({ a, b })) {
      mkdirSync(join(folder, "parity", `${threshold}`, side), { recursive: true });
      writeFileSync(join(folder, "parity", `${threshold}`, side, file), bytes);
    }
    const message = playwrightCompare(b, a, { threshold })?.errorMessage ?? "";
    wanted.set(file, Number(/(\d+) pixels/.exec(message)?.[1] ?? 0));
  }
}

const found = [...new Set(thresholds)].flatMap((threshold) =>
  diff(join(folder, "parity", `${threshold}`), "--rule=playwright", `--threshold=${threshold}`),
);
const wrong = found.filter((file) => file.pixels !== wanted.get(file.name));
const counted = found.filter((file) => file.pixels > 0).length;
console.log(
  `\nPlaywright's count on ${found.length - wrong.length} of ${wanted.size} pairs ` +
    `(${counted} of them above zero)`,
);
for (const file of wrong) {
  console.log(`${file.name}: ${file.pixels}, where Playwright counts ${wanted.get(file.name)}`);
}
process.exitCode = wrong.length === 0 && found.length === wanted.size ? 0 : 1;
