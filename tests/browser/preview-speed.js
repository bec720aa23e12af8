// A benchmark: how long the preview of 8,000 frames and 1,000 animations takes to open and to filter, and how long
// that of a level of 390,000 cells in each of three layers takes to open.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { artWith, open, out, preview } from "./open.js";

const TURNS = process.env.SMALL ? 1 : 7;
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

const layers = [1, 3, 5].map((rarity) => {
  const cells = Array.from({ length: 650 * 600 }, (_, at) => Math.imul(at * at + rarity, 0x9e3779b9) >>> 12).map((it) => (it % rarity ? 0 : 1 + ((it >> 4) % 16)));
  return `<layer name="L${rarity}" width="650" height="600"><data encoding="csv">${cells}</data></layer>`;
});
const map = `<map orientation="orthogonal" width="650" height="600" tilewidth="16" tileheight="16"><tileset firstgid="1" source="tiles.tsx"/>${layers.join("")}</map>`;
const tileset = ["tiles.tsx", "tiles.png"].map((it) => [it, readFileSync(`examples/game/levels/${it}`)]);
const large = preview("large", `${artWith("large", { "large.tmx": map, ...Object.fromEntries(tileset) })}/large.tmx`);
const levelOpenings = [];
for (let turn = 0; turn < TURNS; turn++) {
  await page.goto("about:blank");
  await page.goto(large);
  await page.waitForSelector("#level[data-camera]");
  levelOpenings.push(await page.evaluate(PAINTED));
}
await page.screenshot({ path: `${out}/large.png` });
console.log(`the level opens in ${median(levelOpenings)} ms`);
for (const cleanUp of cleanUps) await cleanUp();
