// Renders one half of the labelled set: node corpus.js FOLDER tuning|held-out
// Writes FOLDER/HALF/{changed,harmless}/{a,b}/SEED-EDIT.png.

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, layouts, open, urlOf } from "../diff/render.js";
import { changes, launches, redraws } from "./edits.js";
import { noises } from "./noise.js";

const [folder = ".", half = "tuning"] = process.argv.slice(2);
const scenes = Array.from({ length: 20 }, (_, index) => {
  const seed = half === "tuning" ? index + (index < 10 ? 1 : 21) : index + 61;
  return {
    seed,
    layout: layouts[seed % layouts.length] ?? "inbox",
    theme: seed % 4 === 0 ? "dark" : "light",
    width: 901 + 13 * (seed % 7),
    height: 560,
    scale: [1, 1, 1.5, 1, 2, 1][seed % 6] ?? 1,
  };
});
// As in a gate: text is grey-scale, so that it does not depend on the layer that holds it.
const pinned = ["--disable-lcd-text"];

/** @type {Map<number, Buffer>} */
const bases = new Map();

/**
 * @param {string} label
 * @param {number} seed
 * @param {string} edit
 * @param {Buffer} png
 */
function save(label, seed, edit, png) {
  for (const side of ["a", "b"]) {
    const parent = join(folder, half, label, side);
    mkdirSync(parent, { recursive: true });
    writeFileSync(join(parent, `${seed}-${edit}.png`), side === "a" ? (bases.get(seed) ?? "") : png);
  }
}

const browser = await launch(pinned);
for (const scene of scenes) {
  const page = await open(browser, scene);
  const base = await page.screenshot();
  bases.set(scene.seed, base);
  for (const [label, edits] of Object.entries({ changed: changes, harmless: redraws })) {
    for (const [name, edit] of Object.entries(edits)) {
      await page.goto(urlOf(scene));
      await edit(page);
      save(label, scene.seed, name, await page.screenshot());
    }
  }
  for (const [name, noise] of Object.entries(noises)) {
    save("harmless", scene.seed, name, noise(base, scene.seed));
  }
  await page.close();
}
await browser.close();

for (const [name, args] of Object.entries(launches)) {
  const other = await launch([...pinned, ...args]);
  for (const scene of scenes) {
    const page = await open(other, scene);
    save("harmless", scene.seed, name, await page.screenshot());
    await page.close();
  }
  await other.close();
}
