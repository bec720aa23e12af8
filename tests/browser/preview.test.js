import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { test } from "node:test";
import { open, out } from "./open.js";

function preview(name, ...sheet) {
  execFileSync("tiny-atlas", ["preview", ...sheet, "-o", `${out}/${name}.html`]);
  return `file://${out}/${name}.html`;
}

test("the page plays each animation, outlines each frame and needs no other file", async (t) => {
  const url = preview("hero", "tiny-atlas/assets/hero.png");
  const { page, requests } = await open(t, url);
  assert.deepEqual(await page.locator("#animations code").allTextContents(), ["Idle", "Run", "Attack"].map((it) => `hero::Anim::${it}`));
  for (let frame = 4; frame < 10; frame++) await page.waitForSelector(`#animations figure:nth-child(2) [data-frame="${frame}"]`);
  assert.equal(await page.locator("#pages rect").count(), 14);
  await page.locator("#pages rect").last().hover();
  assert.match(await page.locator("#pointed").textContent(), /^hero::Frame::Hero0: /);
  await page.screenshot({ path: `${out}/preview.png`, fullPage: true });

  await page.fill("#filter", "ATTACK");
  assert.equal(await page.locator("figure:visible").count(), 1);
  assert.deepEqual(requests.filter((it) => !it.startsWith("data:")), [url]);
});

test("a frame that is trimmed and stored turned shows upright on its canvas", async (t) => {
  // Red then blue, turned clockwise to stand upright, is red above blue.
  writeFileSync(`${out}/turned.txt`, "f 0 0 1 2 1 0 1 v 1");
  const { page } = await open(t, preview("turned", "tests/data/red-blue.png", "--metadata", `${out}/turned.txt`));
  const canvas = await page.waitForSelector("#frames [data-frame]");
  const colors = await canvas.evaluate((it) =>
    [[1, 1], [3, 1], [1, 3], [3, 3]].map(([x, y]) => it.getContext("2d").getImageData((it.width * x) / 4, (it.height * y) / 4, 1, 1).data.join()),
  );
  assert.deepEqual(colors, ["0,0,0,0", "255,0,0,255", "0,0,0,0", "0,0,255,255"]);
});

test("names stay text", async (t) => {
  const name = "</script><b id=injected>/*data*/&amp;<!--";
  writeFileSync(`${out}/names.txt`, `f ${JSON.stringify(name)} 0 0 1 1 0 0 0 v 1`);
  const { page } = await open(t, preview("names", "tests/data/red-blue.png", "--metadata", `${out}/names.txt`));
  assert.equal(await page.locator("#frames strong").textContent(), name);
  assert.equal(await page.locator("#injected").count(), 0);
});
