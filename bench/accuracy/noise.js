// Made-up noise on real renders, of the two kinds that the default rule promises to pass.

import { PNG } from "pngjs";

/** @param {number} seed */
export function randomBelow(seed) {
  let state = seed * 7919 + 1;
  return (/** @type {number} */ limit) => (state = (state * 48271) % 2147483647) % limit;
}

/**
 * @param {Buffer} data
 * @param {number} at
 * @param {number} levels
 */
function nudge(data, at, levels) {
  data[at] = Math.max(0, Math.min(255, data.readUInt8(at) + levels));
}

/** @type {Record<string, (png: Buffer, seed: number) => Buffer>} */
export const noises = {
  "two-levels-everywhere"(png, seed) {
    const image = PNG.sync.read(png);
    const below = randomBelow(seed);
    for (let at = 0; at < image.data.length; at++) {
      nudge(image.data, at, at % 4 === 3 ? 0 : below(5) - 2);
    }
    return PNG.sync.write(image, { deflateLevel: 1, filterType: 2 });
  },

  "scattered-edge-pixels"(png, seed) {
    const image = PNG.sync.read(png);
    const below = randomBelow(seed);
    const done = new Set();
    while (done.size < 48) {
      const at = 4 * below(image.width * image.height - 1);
      const edge = Math.abs(image.data.readUInt8(at + 1) - image.data.readUInt8(at + 5)) > 40;
      if (edge && !done.has(at)) {
        const levels = (10 + below(36)) * (below(2) === 0 ? 1 : -1);
        [0, 1, 2].forEach((channel) => nudge(image.data, at + channel, levels));
        done.add(at);
      }
    }
    return PNG.sync.write(image, { deflateLevel: 1, filterType: 2 });
  },
};
