// Pages come from files, so that Playwright need not start a server.

import { readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

/** @type {import("./scenes.js").Flow[]} */
const flows = JSON.parse(readFileSync("flows.json", "utf8"));

for (const { name, path, steps, fullPage } of flows) {
  test(name, async ({ page }) => {
    await page.goto(`file://${process.cwd()}/site/${path}`);
    for (const { click, wait, still } of steps) {
      if (click && wait) {
        await page.click(click);
        await page.waitForSelector(wait);
      }
      await expect.soft(page).toHaveScreenshot(`${still}.png`, { fullPage });
    }
  });
}
