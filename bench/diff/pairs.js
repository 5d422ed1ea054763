// Writes the pairs that the benchmark compares: node pairs.js FOLDER

import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { launch, layouts, open, quickShot, urlOf } from "./render.js";

const folder = process.argv[2] ?? ".";
const sizes = {
  desktop: { layout: "inbox", seed: 1, width: 1440, height: 900 },
  phone: { layout: "dashboard", seed: 2, width: 390, height: 844, scale: 3 },
  tall: { layout: "article", seed: 3, width: 1440, height: 20000, items: 100 },
};
const slightChange = "button { background: #dc2626 } .figure { visibility: hidden }";
const folderPairs = 500;
const folderScenes = 20;

/**
 * @param {import("./render.js").Browser} browser
 * @param {import("./render.js").Scene} scene
 */
async function variants(browser, scene) {
  const page = await open(browser, scene);
  const base = await page.screenshot();
  const equal = await quickShot(page, scene);
  await page.close();
  const changed = await open(browser, scene);
  const slight = await changed.screenshot({ style: slightChange });
  await changed.goto(urlOf({ ...scene, seed: scene.seed + 100, theme: "dark" }));
  const whole = await changed.screenshot();
  await changed.close();
  return { base, equal, slight, whole };
}

const browser = await launch();
mkdirSync(join(folder, "a"), { recursive: true });
mkdirSync(join(folder, "b"), { recursive: true });
for (const [size, scene] of Object.entries(sizes)) {
  for (const [variant, bytes] of Object.entries(await variants(browser, scene))) {
    writeFileSync(join(folder, `${size}-${variant}.png`), bytes);
  }
}
// A third of the folder's pairs are of each kind. No tool keeps anything from one pair to the next.
for (let seed = 0; seed < folderScenes; seed++) {
  const layout = layouts[seed % layouts.length] ?? "inbox";
  const scene = { ...(seed % 4 === 3 ? sizes.phone : sizes.desktop), layout, seed };
  const { base, equal, slight, whole } = await variants(browser, scene);
  for (let index = seed; index < folderPairs; index += folderScenes) {
    writeFileSync(join(folder, "a", `${index}.png`), base);
    writeFileSync(join(folder, "b", `${index}.png`), [equal, slight, whole][index % 3] ?? equal);
  }
}
await browser.close();
