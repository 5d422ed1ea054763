// What html.cpp puts into the page. `results` is results.json; only the parts in use are typed.

/**
 * @typedef {Record<string, number>} Figures
 * @typedef {{x: number, y: number, width: number, height: number}} Box
 * @typedef {Box & {kind: string, description: string, element: string, pixels: number}} Region
 * @typedef {{name: string, verdict: string, status: string, scenario: string, golden: string,
 *   message: string, regions: Region[], expected: string, actual: string, diff: string,
 *   candidate: string}} Still
 * @typedef {{ratio?: number, low?: number, high?: number, base_value?: number, verdict: string,
 *   blocks: {head: number[], base: number[]}[], base_parts: Figures}} Paired
 * @typedef {{name: string, unit: string, samples: number[], value?: number, budget?: number,
 *   verdict: string, status: string, scenario: string, stat: string, higher_is_better: boolean,
 *   rule: {baseline?: number}, message: string, summary?: Figures, parts: Figures, paired?: Paired,
 *   noise?: {floor: number, detectable: number}}} Metric
 * @typedef {{scenario: string, sample: number, label: string, milestones: Figures,
 *   stages: Figures}} Turn
 * @typedef {{name: string, status: string, passes: number, seconds: number, notes: string[],
 *   files: string[]}} Scenario
 * @typedef {{id: string, kind: string, tool: string, suite: string, suite_hash: string,
 *   commit: string, options: Record<string, unknown>, renderer: Record<string, string>,
 *   base?: {name: string, commit: string, smallest_effect: number},
 *   machine: {cpu: string, cores: number, memory_bytes: number, kernel: string},
 *   segments: {started: string, seconds: number, load_before: number, load_after: number,
 *   anchor_ms: number[]}[]}} Run
 * @typedef {{verdict: string, run: Run, plan: {name: string, excluded: string}[],
 *   scenarios: Scenario[], stills: Still[], metrics: Metric[], turns: Turn[],
 *   orphans: {golden: string}[], files: string[]}} Results
 *
 * @typedef {{title: string, text: string, status: string, files: string[]}} Failure
 * @typedef {Failure | {stills: number[]} | {metric: number}} Entry indices into the results
 *
 * @typedef {{columns: number, rows: number[], cursor?: [row: number, column: number]}} Screen
 * @typedef {{ink: number, paper: number, underline: string, underlineInk: number, bold: boolean,
 *   dim: boolean, italic: boolean, strike: boolean, overline: boolean, masked: boolean}} CellStyle
 * @typedef {{screens: [string, Screen][], texts: [string, string][], styles: CellStyle[],
 *   rows: [cells: number, text: string, style: number][][]}} Attachments
 *
 * @typedef {{id: string, started: string, commit: string, verdict: string, headline: string,
 *   report: string, moved: string[]}} TrendRun
 * @typedef {{name: string, unit: string, deterministic: boolean, points: {run: number,
 *   value: number, min: number, max: number, budget: number | null, failed: boolean}[]}} Series
 * @typedef {{runs: TrendRun[], series: Series[]}} Trends
 */

/**
 * A site's front page has nothing but trends.
 * @type {{results?: Results, notices?: string[], paired?: [string, string][], review?: Entry[],
 *   approvals?: [string, string][], attachments?: Attachments, trends?: Trends}}
 */
export const data = JSON.parse(document.getElementById("data")?.textContent ?? "{}");

/** @param {Metric} metric */
export function verdictOf(metric) {
  return metric.paired && ["slower", "faster", "same"].includes(metric.paired.verdict) &&
    (metric.status === "pass") !== (metric.paired.verdict === "slower")
    ? metric.paired.verdict
    : metric.verdict;
}
