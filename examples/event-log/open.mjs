// Opens an event log as a viewer would, and reports its own figures: node open.mjs LOG CACHE
// The first open parses every event and leaves an index in CACHE, which a reopen reads.

import { existsSync, openSync, readFileSync, readSync, writeFileSync } from "node:fs";

/** @typedef {{ turn: string, kind: string, body: string }} Event */
/** @typedef {{ id: string, rows: { kind: string, length: number }[] }} Turn */

const [log = "", cache = ""] = process.argv.slice(2);
const phases = { read: 0, parse: 0, index: 0, render: 0 };

/**
 * @template T
 * @param {keyof typeof phases} phase
 * @param {() => T} work
 */
function timed(phase, work) {
  const began = performance.now();
  const result = work();
  phases[phase] += performance.now() - began;
  return result;
}

/** Gives the log's lines, some hundreds at a time. */
function* batches() {
  const file = openSync(log, "r");
  const buffer = Buffer.alloc(1 << 18);
  let rest = "";
  for (let size; (size = timed("read", () => readSync(file, buffer))); ) {
    const lines = (rest + buffer.toString("latin1", 0, size)).split("\n");
    rest = lines.pop() ?? "";
    yield lines;
  }
}

function indexLog() {
  /** @type {Map<string, Turn>} */
  const byId = new Map();
  /** @type {Turn[]} */
  const turns = [];
  const add = (/** @type {Event} */ event) => {
    let turn = byId.get(event.turn);
    if (!turn) {
      turn = { id: event.turn, rows: [] };
      byId.set(turn.id, turn);
      turns.push(turn);
    }
    turn.rows.push({ kind: event.kind, length: event.body.length });
  };
  for (const lines of batches()) {
    const events = timed("parse", () => lines.map((line) => JSON.parse(line)));
    timed("index", () => events.forEach(add));
  }
  timed("index", () => writeFileSync(cache, JSON.stringify(turns)));
  return turns;
}

/** @returns {Turn[]} */
function readIndex() {
  const text = timed("read", () => readFileSync(cache, "latin1"));
  return timed("parse", () => JSON.parse(text));
}

const cached = existsSync(cache);
const turns = cached ? readIndex() : indexLog();
const events = timed("index", () => turns.reduce((sum, turn) => sum + turn.rows.length, 0));
const outline = timed("render", () =>
  turns.map((turn) => `${turn.id}: ${turn.rows.map((row) => row.kind[0]).join("")}`),
);
globalThis.gc?.();
const retained = process.memoryUsage().heapUsed;
console.log(JSON.stringify({ events, cached, top: outline[0], turns: turns.length, phases, retained }));
