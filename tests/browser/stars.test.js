import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { open, out, serve } from "./open.js";

/** Runs in the page: how many bytes of two PNGs' pixels differ by more than a level. */
async function differences(pngs) {
  const [one, other] = await Promise.all(pngs.map(async (png) => {
    const context = new OffscreenCanvas(800, 600).getContext("2d");
    context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(atob(png), (it) => it.charCodeAt(0))])), 0, 0);
    return context.getImageData(0, 0, 800, 600).data;
  }));
  return one.filter((level, at) => Math.abs(level - other[at]) > 1).length;
}

test("a screenshot of the first frame is the native picture, and then the stars move", async (t) => {
  execFileSync("stars", ["--out", `${out}/native.png`]);
  const native = readFileSync(`${out}/native.png`).toString("base64");
  const url = `${await serve(t)}/index.html`;
  const { page } = await open(t, "about:blank");
  await page.addInitScript(() => (window.requestAnimationFrame = (callback) => (window.nextFrame = callback)));
  await page.goto(url);
  await page.waitForFunction(() => Boolean(window.nextFrame), null, { polling: 50 });
  const frameAt = async (ms) => {
    await page.evaluate((now) => window.nextFrame(now), ms);
    const png = await page.screenshot({ path: `${out}/stars-${ms}.png`, clip: { x: 0, y: 0, width: 800, height: 600 } });
    return page.evaluate(differences, [native, png.toString("base64")]);
  };
  assert.equal(await frameAt(0), 0);
  assert.ok((await frameAt(500)) > 100_000);
  assert.match(await page.locator("output").textContent(), /8,000 stars at \d+ frames/);
});
