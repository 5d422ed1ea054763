// Screenshots of the sample pages, from real Chromium.

import { chromium } from "@playwright/test";

/**
 * @typedef {object} Scene
 * @property {string} layout
 * @property {number} seed
 * @property {number} width
 * @property {number} height
 * @property {number} [scale]
 * @property {number} [items]
 * @property {string} [theme]
 * @typedef {import("@playwright/test").Page} Page
 * @typedef {import("@playwright/test").Browser} Browser
 */

export const layouts = ["inbox", "dashboard", "article", "form", "gallery"];

/** @param {string[]} [args] */
export function launch(args = []) {
  const executablePath = process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell";
  return chromium.launch({ executablePath, args });
}

/** @param {Scene} scene */
export function urlOf({ layout, seed, items = 20, theme = "light" }) {
  const query = new URLSearchParams({ layout, seed: `${seed}`, items: `${items}`, theme });
  return new URL(`pages/index.html?${query}`, import.meta.url).href;
}

/**
 * @param {Browser} browser
 * @param {Scene} scene
 */
export async function open(browser, scene) {
  const { width, height, scale = 1 } = scene;
  const page = await browser.newPage({ viewport: { width, height }, deviceScaleFactor: scale });
  await page.goto(urlOf(scene));
  return page;
}

/**
 * The PNG that Chromium writes when asked for speed: the same pixels in other bytes.
 * @param {Page} page
 * @param {Scene} scene
 */
export async function quickShot(page, { width, height, scale = 1 }) {
  const session = await page.context().newCDPSession(page);
  const clip = { x: 0, y: 0, width, height, scale };
  const { data } = await session.send("Page.captureScreenshot", { optimizeForSpeed: true, clip });
  await session.detach();
  return Buffer.from(data, "base64");
}
