// The labels of the set. Each edit is a real change or a harmless re-render by what it does to the
// page, whatever any comparator makes of it.

/** @typedef {import("../diff/render.js").Page} Page */
/** @typedef {(page: Page) => Promise<unknown>} Edit */

/**
 * @param {string} content
 * @returns {Edit}
 */
const style = (content) => (page) => page.addStyleTag({ content });

/**
 * @param {string} selector
 * @param {string} content
 * @returns {Edit}
 */
const text = (selector, content) => (page) =>
  page.locator(selector).evaluate((element, value) => (element.textContent = value), content);

/**
 * Moves a colour of the theme by `levels` towards mid-grey.
 * @param {string} selector
 * @param {string} property
 * @param {string} variable
 * @param {number} levels
 */
function shift(selector, property, variable, levels) {
  const channels = ["r", "g", "b"].map((name) => `calc(${name} + sign(128 - g) * ${levels})`);
  return style(`${selector} { ${property}: rgb(from var(${variable}) ${channels.join(" ")}) }`);
}

/** @param {Page} page */
const frames = (page) =>
  page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));

/**
 * Shows a style for a frame, then takes it away, so that only parts of the page are drawn again.
 * @param {string} content
 * @returns {Edit}
 */
const briefly = (content) => async (page) => {
  const tag = await page.addStyleTag({ content });
  await frames(page);
  await tag.evaluate((element) => element.parentNode?.removeChild(element));
  await frames(page);
};

/** @type {Record<string, Edit>} */
export const changes = {
  "panel-4-levels": shift(".badge", "background", "--panel", 4),
  "page-6-levels": shift("html", "background", "--paper", 6),
  "figure-34-levels": shift(".figure", "color", "--ink", 34),
  "border-17-levels": shift("header input", "border-color", "--line", 17),
  "icon-24-levels": shift("header .icon", "stroke", "--muted", 24),
  "button-hue": style("button { background: #4f46e5 }"),
  "comma-to-stop": text(".comma", "."),
  "one-digit": text(".figure", "123"),
  "no-underline": style("a { text-decoration: none }"),
  "letter-34-levels": shift(".lead::first-letter", "color", "--ink", 34),
  "figure-17-levels": shift(".figure", "color", "--ink", 17),
  "corner-radius": style("button { border-radius: 3px }"),
  "one-pixel-right": style(".badge { position: relative; left: 1px }"),
  "row-inserted": (page) =>
    page.locator(".lead").evaluate((lead) => lead.after(lead.cloneNode(true))),
};

/** @type {Record<string, Edit>} */
export const redraws = {
  "overlay-closed": briefly(
    "body::after { content: ''; position: fixed; inset: 13px 21px 40% 33%; background: red }",
  ),
  "hover-ended": briefly(".avatar, .chart, .icon, input, .badge, pre { visibility: hidden }"),
  "items-on-layers": style(".item { will-change: transform }"),
  "page-on-layer": style("main { will-change: opacity }"),
  "opacity-group": style("main { opacity: 0.999 }"),
  "no-op-filter": style("header, .item { filter: opacity(1) }"),
};

/** Harmless too: the same page from a Chromium that is started in another way. */
export const launches = {
  "wide-tiles": ["--default-tile-width=1024", "--default-tile-height=64"],
  "small-tiles": ["--default-tile-width=128", "--default-tile-height=128"],
  "odd-tiles": ["--default-tile-width=352", "--default-tile-height=96"],
  "one-tile": ["--max-untiled-layer-width=4096", "--max-untiled-layer-height=4096"],
};
