// Playwright Test at its fastest: a worker for each core, the headless shell, and no trace.

import { availableParallelism } from "node:os";

import { viewport } from "./scenes.js";

export default {
  testMatch: "flows.spec.js",
  outputDir: `${process.cwd()}/playwright-results`,
  snapshotPathTemplate: `${process.cwd()}/snapshots/{arg}{ext}`,
  fullyParallel: true,
  workers: availableParallelism(),
  reporter: "dot",
  timeout: 120_000,
  use: { viewport, trace: "off", launchOptions: { executablePath: process.env.CHROMIUM } },
};
