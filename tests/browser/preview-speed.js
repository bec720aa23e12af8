// A benchmark: how long the preview of 8,000 frames and 1,000 animations takes to open and to filter.

import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { open, out, preview } from "./open.js";

const TURNS = 7;
const median = (times) => Math.round(times.toSorted((a, b) => a - b)[times.length >> 1]);
/** Runs in the page: the time once the next picture is on the screen. */
const PAINTED = "new Promise((done) => requestAnimationFrame(() => setTimeout(() => done(performance.now()))))";

const cleanUps = [];
const { page } = await open({ after: (it) => cleanUps.push(it) }, "about:blank");
const discs = await page.evaluate(() => {
  const canvas = Object.assign(document.createElement("canvas"), { width: 3200, height: 2560 });
  const context = canvas.getContext("2d");
  for (let at = 0; at < 8000; at++) {
    context.fillStyle = `hsl(${at % 360} 80% ${30 + (at % 47)}%)`;
    context.fill(new Path2D(`M${32 * (at % 100) + 2} ${32 * Math.floor(at / 100) + 16}a${8 + (at % 7)} 12 0 1 0 0 -1`));
  }
  return canvas.toDataURL().split(",")[1];
});
mkdirSync(`${out}/many`, { recursive: true });
writeFileSync(`${out}/many/disc.png`, discs, "base64");
const animations = Array.from({ length: 1000 }, (_, at) => `spin${at} = "${8 * at}-${8 * at + 7}"`);
writeFileSync(`${out}/many/tiny-atlas.toml`, `[grids.disc]\ncell = [32, 32]\n[grids.disc.animations]\n${animations.join("\n")}`);
execFileSync("tiny-atlas", ["pack", `${out}/many`, "-o", `${out}/many.png`]);
const url = preview("many", `${out}/many.png`);

const [openings, searches] = [[], new Map(["d", "disc_7", "spin99", "nothing", ""].map((it) => [it, []]))];
for (let turn = 0; turn < TURNS; turn++) {
  await page.goto("about:blank");
  await page.goto(url);
  await page.waitForSelector("#animations [data-frame]");
  openings.push(await page.evaluate(PAINTED));
  for (const [value, times] of searches) {
    times.push(await page.evaluate(`(async () => {
      const start = performance.now();
      Object.assign(document.querySelector("#filter"), { value: "${value}" }).dispatchEvent(new Event("input"));
      return (await ${PAINTED}) - start;
    })()`));
  }
}
console.log(`opens in ${median(openings)} ms`);
for (const [value, times] of searches) console.log(`filters by "${value}" in ${median(times)} ms`);
for (const cleanUp of cleanUps) await cleanUp();
