import { launch } from "../diff/render.js";
import { heading, quantile, row, runSuite, samplesOf } from "../gate.js";

const delays = [5, 10, 20, 50, 200];

/** The usual method: from the key's time stamp to two animation frames after the change. */
async function twoFrames() {
  const browser = await launch();
  const page = await browser.newPage();
  /** @type {Record<number, number>} */
  const medians = {};
  for (const delay of [0, ...delays]) {
    const times = [];
    for (let sample = 0; sample < 15; sample++) {
      await page.goto(new URL("delay.html", import.meta.url).href);
      await page.keyboard.press("x");
      await page.evaluate(`answerAfter(${delay})`);
      await page.waitForTimeout(60 + 17 * Math.random());
      await page.evaluate(() => {
        const frame = () => new Promise(requestAnimationFrame);
        addEventListener("keydown", async ({ timeStamp }) => {
          await frame().then(frame);
          Reflect.set(window, "took", performance.now() - timeStamp);
        });
      });
      await page.keyboard.press("x");
      times.push(await (await page.waitForFunction("window.took")).jsonValue());
    }
    medians[delay] = quantile(times);
  }
  await browser.close();
  return medians;
}

/**
 * @param {string} name
 * @param {(delay: number) => number} median
 * @param {number} allowed in ms, or 5% where that is more
 */
function errors(name, median, allowed) {
  const misses = delays.map((delay) => median(delay) - median(0) - delay);
  row(name, median(0).toFixed(1), ...misses.map((miss) => miss.toFixed(1)));
  if (!misses.every((miss, at) => Math.abs(miss) <= Math.max(allowed, 0.05 * delays[at]))) {
    process.exitCode = 1;
  }
}

const results = runSuite("framegate.yaml");
const median = (/** @type {string} */ name) => quantile(samplesOf(results, name));
const usual = await twoFrames();

heading("Way", "With no delay, ms", ...delays.map((delay) => `Error at ${delay}`));
errors("In the page", (delay) => median(`nothing_${delay}`), 1);
errors("Through a PTY into xterm.js", (delay) => quantile([..."abcdef"].flatMap((order) => samplesOf(results, `xterm_${delay}_${order}`))), 1);
errors("With a CSS spinner", (delay) => median(`spinner_${delay}`), 2);
errors("With an animation-frame loop", (delay) => median(`loop_${delay}`), 2);
errors("Two animation frames, in Playwright", (delay) => usual[delay], Infinity);

heading("Case", "Median");
row("A full-screen blur, ms", median("blur").toFixed(1));
row("Beside 10,000 rows, ms", median("rows").toFixed(1));
row("The same, while the probe counts them, ms", median("rows_counted").toFixed(1));
row("Cores busy while a spinner is measured", median("cores_spinner").toFixed(2));
row("Cores busy while a loop is measured", median("cores_loop").toFixed(2));
