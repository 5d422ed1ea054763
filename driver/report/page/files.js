// The files of a run folder, as things to look at.

import { data } from "./data.js";
import { html, urlOf } from "./dom.js";
import { disclosure } from "./widgets.js";

/**
 * @import { Screen } from "./data.js"
 * @typedef {{width: number, height: number, draw: () => HTMLElement}} Picture
 */

/** In pixels. review.css lays a screen out by the same figures. */
export const cell = { width: 8.4, height: 17 };

const screens = new Map(data.attachments?.screens);
const texts = new Map(data.attachments?.texts);

/** @param {number} colour */
const hex = (colour) => `#${colour.toString(16).padStart(6, "0")}`;

/** @param {[cells: number, text: string, style: number]} run */
function drawRun([cells, text, index]) {
  const { ink, paper, underline, underlineInk, ...flags } = data.attachments?.styles[index] ?? {};
  const classes = Object.entries(flags).map(([name, set]) => (set ? name : ""));
  const [inkColour, paperColour, lineColour] = [ink, paper, underlineInk].map((c) => hex(c ?? 0));
  return html(
    `span.${classes.join(".")}`,
    { "--cells": cells, "--ink": inkColour, "--paper": paperColour },
    underline ? html("u", { "--line": lineColour, "--underline": underline }, text) : text,
  );
}

/** @param {Screen} screen */
function drawScreen({ columns, rows, cursor }) {
  return html(
    "div.screen",
    { "--columns": columns },
    rows.map((row) => html("div", {}, data.attachments?.rows[row].map(drawRun))),
    cursor && html("i.cursor", { "--row": cursor[0], "--column": cursor[1] }),
  );
}

/**
 * A picture or a terminal screen. One that is not there says so.
 * @param {string} file
 * @returns {Promise<Picture>}
 */
export async function loadPicture(file) {
  const screen = screens.get(file);
  if (screen) {
    const [width, height] = [screen.columns * cell.width, screen.rows.length * cell.height];
    return { width, height, draw: () => drawScreen(screen) };
  }
  const src = urlOf(file);
  const image = new Image();
  await new Promise((done) => Object.assign(image, { onload: done, onerror: done, src }));
  const { naturalWidth: width, naturalHeight: height } = image;
  if (width === 0) {
    const draw = () => html("p.lost", {}, `Cannot show ${file}. Keep this page in its run folder.`);
    return { width: 320, height: 120, draw };
  }
  const draw = () => html("img", { src, alt: file, draggable: "false", "--natural": width });
  return { width, height, draw };
}

/**
 * @param {string} file
 * @returns {string} without the colour codes of a log
 */
export function textOf(file) {
  return (texts.get(file) ?? "").replace(/\p{Cc}\[[\d;?]*[A-Za-z]/gu, "");
}

/** @param {string} file */
function preview(file) {
  const screen = screens.get(file);
  if (screen) {
    return html("div.scroller", {}, drawScreen(screen));
  }
  if (file.endsWith(".png")) {
    return html("img.shot", { src: urlOf(file), alt: file, loading: "lazy" });
  }
  return textOf(file) ? html("pre", {}, textOf(file)) : html("p.muted", {}, "Nothing to show here.");
}

/**
 * @param {string[]} files
 * @param {boolean} open
 */
export function fileList(files, open = false) {
  return files.map((file) => {
    const link = html("a", { href: urlOf(file) }, "Open");
    const details = disclosure("file", [html("code", {}, file), link], () => preview(file));
    details.toggleAttribute("open", open);
    return details;
  });
}
