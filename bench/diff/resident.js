// A share of the folder's pairs, through a peer that stays loaded: node resident.js TOOL SHARES INDEX

import { readdirSync } from "node:fs";
import { compare } from "@blazediff/bin";
import { ODiffServer } from "odiff-bin";

const [tool, shares, share] = process.argv.slice(2);
const options = { threshold: 0.2, antialiasing: true };
const server = tool === "odiff" ? new ODiffServer() : undefined;
const names = readdirSync("a").filter((_, index) => index % Number(shares) === Number(share));
for (const name of names) {
  // odiff's server has no way to leave the diff image out.
  const result = await (server?.compare(`a/${name}`, `b/${name}`, `out-${share}.png`, options) ??
    compare(`a/${name}`, `b/${name}`, undefined, options));
  if (!result.match && result.reason !== "pixel-diff") {
    throw new Error(`${tool} could not compare ${name}: ${result.reason}`);
  }
}
server?.stop();
