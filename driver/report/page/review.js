// The findings down the side, and the chosen one in full.

import { approvalBar, copyCommand, tickBox, toggle } from "./approval.js";
import { verdictOf } from "./data.js";
import { fill, html, urlOf } from "./dom.js";
import { fileList } from "./files.js";
import { figure } from "./format.js";
import { metricDetails, metricGist, metricPlots } from "./metrics.js";
import { Viewer, withSwatches } from "./viewer.js";
import { badge, filterBox, LongList, tone } from "./widgets.js";

/**
 * @import { Entry, Results, Still } from "./data.js"
 * @import { Child } from "./dom.js"
 * @typedef {Record<string, () => void>} Keys
 * @typedef {object} Finding
 * @property {string} title
 * @property {string} gist
 * @property {string} verdict
 * @property {string} status
 * @property {string[]} names of its stills, or its metric
 * @property {(place: HTMLElement) => () => Keys} show
 */

/**
 * @param {string} title
 * @param {{verdict: string, status: string}} outcome
 * @param {Child} remark
 * @param {string[]} names that its tick approves
 */
function heading(title, { verdict, status }, remark, names) {
  const box = tickBox(names, title);
  const label = names.length > 1 ? `Approve all ${figure(names.length)}` : "Approve";
  return html(
    "div.heading",
    {},
    html("h2", {}, title, " ", badge(verdict, status)),
    box && html("label.tick", { title: "Tick (x)" }, box, label),
    html("p", {}, remark),
  );
}

/** @param {Still} still a piece of it, at its first region */
function thumbnail({ actual, regions: [{ x, y, height }] }) {
  const props = { src: urlOf(actual), alt: "", loading: "lazy", "--x": x, "--y": y, "--h": height };
  return actual.endsWith(".png") && html("img", props);
}

/**
 * @param {Still[]} stills that changed in the same way
 * @param {HTMLElement} place
 */
function showStills(stills, place) {
  const names = stills.map((still) => still.name);
  const [top, body] = [html("div"), html("div")];
  let current = 0;
  /** @type {Viewer} */
  let viewer;
  const draw = (/** @type {Still} */ still, /** @type {number} */ index) =>
    html(
      "li",
      {},
      html("button", { onclick: () => choose(index) }, thumbnail(still), html("span", {}, still.name)),
      tickBox([still.name], still.name),
    );
  const members = new LongList(html("ul.members"), draw, stills.length > 1 ? stills : []);

  /** @param {number} index */
  function choose(index) {
    current = (index + stills.length) % stills.length;
    const still = stills[current];
    const from = html("span.source", {}, `in scenario ${still.scenario}`);
    fill(top, heading(still.name, still, [still.message, " ", from], names));
    viewer = new Viewer(still);
    fill(body, viewer.element);
    return members.mark(current);
  }

  const group = html("h3", {}, `The same change in ${figure(stills.length)} stills`);
  fill(place, top, body, stills.length > 1 && [group, members.element]);
  choose(0);
  const step = (/** @type {number} */ by) => () => {
    const member = /** @type {HTMLElement | null} */ (choose(current + by));
    members.element.scrollTo({ left: (member?.offsetLeft ?? 0) - members.element.clientWidth / 3 });
  };
  return () => ({ ...viewer.keys, l: step(1), h: step(-1) });
}

/**
 * @param {Entry} entry
 * @param {Results} results
 * @returns {Finding}
 */
function findingOf(entry, results) {
  if ("stills" in entry) {
    const stills = entry.stills.map((index) => results.stills[index]);
    const [{ name, verdict, status, regions, message }] = stills;
    const gist = [...new Set(regions.map((region) => region.description))].join(", ") || message;
    const names = stills.map((still) => still.name);
    return { title: name, gist, verdict, status, names, show: (place) => showStills(stills, place) };
  }
  const simply = (/** @type {() => Child} */ draw) => (/** @type {HTMLElement} */ place) => {
    fill(place, draw());
    return () => ({});
  };
  if ("metric" in entry) {
    const metric = results.metrics[entry.metric];
    const { name, status } = metric;
    const [verdict, gist] = [verdictOf(metric), metricGist(metric)];
    const show = simply(() => [
      heading(name, { verdict, status }, gist, [name]),
      html("section.card.metric", {}, metricPlots(metric), metricDetails(metric)),
    ]);
    return { title: name, gist, verdict, status, names: [name], show };
  }
  const { title, text, status, files } = entry;
  const show = simply(() => [
    heading(title, { verdict: status, status }, "", []),
    html("pre.message", {}, text),
    fileList(files, true),
  ]);
  return { title, gist: text, verdict: status, status, names: [], show };
}

/**
 * @param {Entry[]} entries
 * @param {Results} results
 */
export function reviewTab(entries, results) {
  const findings = entries.map((entry) => findingOf(entry, results));
  const detail = html("article.detail");
  let current = 0;
  /** @type {() => Keys} */
  let detailKeys = () => ({});

  const draw = (/** @type {Finding} */ finding, /** @type {number} */ index) =>
    html(
      `li.${tone(finding.verdict, finding.status)}`,
      {},
      html(
        "button",
        { onclick: () => choose(index) },
        html("strong", {}, finding.title),
        finding.names.length > 1 && html("span.more", {}, `+${figure(finding.names.length - 1)}`),
        html("small", {}, withSwatches(finding.gist.slice(0, 200))),
      ),
      tickBox(finding.names, finding.title),
    );
  const list = new LongList(html("ul.findings"), draw, findings);

  /** @param {number} index */
  function choose(index) {
    current = Math.max(0, Math.min(index, list.items.length - 1));
    list.mark(current)?.scrollIntoView({ block: "nearest" });
    fill(detail, html("p.muted", {}, "No finding matches the filter."));
    detailKeys = list.items[current]?.show(detail) ?? (() => ({}));
    detail.scrollTo(0, 0);
  }

  const filter = filterBox("Filter findings", (matches) => {
    const found = (/** @type {Finding} */ { title, gist, verdict, names }) =>
      matches(title, gist, verdict) || names.some((name) => matches(name));
    list.show(findings.filter(found));
    choose(0);
  });
  const tickAll = () => toggle(list.items.flatMap((finding) => finding.names));
  const side = html("aside", {}, filter, list.element);
  choose(0);
  return {
    element: html("div.review", {}, side, detail, approvalBar(tickAll)),
    keys: () => ({
      ...detailKeys(),
      j: () => choose(current + 1),
      k: () => choose(current - 1),
      x: () => toggle(list.items[current]?.names ?? []),
      a: tickAll,
      c: copyCommand,
    }),
  };
}
