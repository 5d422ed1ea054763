import { availableParallelism } from "node:os";

const port = 7431;

export default {
  testMatch: "hard.spec.js",
  outputDir: `${process.cwd()}/playwright-results`,
  snapshotPathTemplate: `${process.cwd()}/snapshots/{arg}{ext}`,
  fullyParallel: true,
  workers: availableParallelism(),
  reporter: "json",
  webServer: { command: `node server.mjs ${port}`, cwd: process.cwd(), port },
  use: {
    baseURL: `http://127.0.0.1:${port}`,
    viewport: { width: 600, height: 400 },
    launchOptions: { executablePath: process.env.CHROMIUM },
  },
};
