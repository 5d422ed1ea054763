// The steps of the hard pages' suite, with Playwright's default screenshot options.

import { readFileSync } from "node:fs";

import { expect, test } from "@playwright/test";

for (const name of readFileSync("pages.txt", "utf8").trim().split("\n")) {
  test(name, async ({ page }) => {
    await page.goto(`/${name}.html?${process.env.QUERY}`);
    await page.keyboard.press("F2");
    await expect(page).toHaveScreenshot(`${name}.png`);
  });
}
