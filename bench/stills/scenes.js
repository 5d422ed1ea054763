// What both tools are to do, as data, and the folder that each runs in.

import { cpSync, mkdirSync, rmSync, writeFileSync } from "node:fs";

/**
 * @typedef {object} Flow one fresh page
 * @property {string} name
 * @property {string} path
 * @property {{click?: string, wait?: string, still: string}[]} steps
 * @property {boolean} [fullPage]
 */

export const viewport = { width: 1440, height: 900 };

const layouts = ["inbox", "dashboard", "article", "form", "gallery"];

/**
 * @template T
 * @param {number} length
 * @param {(index: number) => T} make
 */
const times = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Ten stills for each flow. Another `edition` has other text in every still.
 * @param {number} count
 * @returns {Flow[]}
 */
export function sampleFlows(count, edition = 0) {
  return times(count, (flow) => ({
    name: `flow-${flow}`,
    path: `index.html?layout=${layouts[flow % 5]}&seed=${flow + 3000 * edition}`,
    steps: times(10, (step) => ({
      click: `nav div:nth-child(${step + 1})`,
      wait: `[data-view="${step + 1}"]`,
      still: `still-${flow}-${step}`,
    })),
  }));
}

/** @returns {Flow[]} */
export const oneStill = () => [{ name: "one", path: "index.html", steps: [{ still: "one" }] }];

/** @returns {Flow[]} */
export const fullPages = () =>
  times(20, (flow) => ({
    name: `page-${flow}`,
    path: `index.html?layout=inbox&items=224&seed=${flow}`,
    steps: [{ still: `page-${flow}` }],
    fullPage: true,
  }));

/**
 * Swagger UI, a React app: each operation is opened, and then closed.
 * @returns {Flow[]}
 */
export const swaggerFlows = () =>
  times(12, (flow) => ({
    name: `api-${flow}`,
    path: `swagger.html?${flow}`,
    steps: times(10, (step) => {
      const operation = `#operations-default-operation${step >> 1}`;
      return {
        click: `${operation} .opblock-summary-control`,
        wait: step % 2 ? `${operation}:not(.is-open)` : `${operation} .responses-table`,
        still: `api-${flow}-${step}`,
      };
    }),
  }));

/**
 * Makes an empty project with the pages in it.
 * @param {string} folder
 */
export function makeProject(folder) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder);
  cpSync(new URL("../diff/pages", import.meta.url), `${folder}/site`, { recursive: true });
  cpSync(new URL("swagger.html", import.meta.url), `${folder}/site/swagger.html`);
  for (const file of ["swagger-ui.css", "swagger-ui-bundle.js"]) {
    cpSync(new URL(`../node_modules/swagger-ui-dist/${file}`, import.meta.url), `${folder}/site/${file}`);
  }
}

/**
 * As a suite, and as flows.json for the other tools.
 * @param {string} folder
 * @param {Flow[]} flows
 */
export function writeFlows(folder, flows) {
  const scenarios = flows.map(({ name, path, steps, fullPage = false }) => ({
    name,
    browser: { url: `\${{ site.url }}/${path}`, viewport: `${viewport.width}x${viewport.height}` },
    steps: steps.flatMap(({ click, wait, still }) => [
      ...(click ? [{ click }, { wait }] : []),
      { still: { name: still, full_page: fullPage } },
    ]),
  }));
  const suite = { services: { site: { serve: "site" } }, scenarios };
  writeFileSync(`${folder}/framegate.yaml`, JSON.stringify(suite));
  writeFileSync(`${folder}/flows.json`, JSON.stringify(flows));
}
