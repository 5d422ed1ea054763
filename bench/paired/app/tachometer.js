import "./page.js";

const start = performance.now();
dispatchEvent(new KeyboardEvent("keydown"));
performance.measure("work", { start });
