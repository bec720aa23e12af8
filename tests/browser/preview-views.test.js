// The preview's levels and fonts.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { artWith, inEachLook, letters, open, preview, redBlue, STILL } from "./open.js";

/** The example game, with one change to its hall. */
function game(name, from = "", to = "") {
  const hall = readFileSync("examples/game/levels/hall.tmx", "utf8").replace(from, to);
  const folder = artWith(name, { "levels/hall.tmx": hall }, "examples/game");
  return preview(name, `${folder}/art`, "--levels", `${folder}/levels`);
}

const camera = async (page) => (await page.getAttribute("#level", "data-camera")).split(" ").map(Number);
const picture = (page) => page.locator("#level").evaluate((it) => it.toDataURL());

/** Points at a place in the level, and gives what is said of it. */
async function factsAt(page, x, y) {
  const [left, top, zoom] = await camera(page);
  await page.hover("#level", { position: { x: (x - left) * zoom, y: (y - top) * zoom } });
  return (await page.locator("#level-facts li").allTextContents()).slice(1);
}

test("a level says what its tiles and objects hold, and hides its layers", async (t) => {
  const { page } = await open(t, game("levels"), STILL);
  await page.selectOption("#level-choice", "hall");
  await inEachLook(page, "level", async () => {
    const [door, gate] = await factsAt(page, 232, 24);
    assert.equal(door, 'Door 16×16 at 224,16, to = "Crypt"');
    assert.match(gate, /^Fittings cell 14,1, .*solid = true$/);
  });
  const whole = await picture(page);
  await page.uncheck('#level-layers label:has-text("Fittings") input');
  assert.notEqual(await picture(page), whole);
  assert.ok(!(await factsAt(page, 232, 24)).join().includes("Fittings"));
});

test("a level pans and zooms, by the pointer and by the keys", async (t) => {
  const { page } = await open(t, game("levels"), STILL);
  await page.selectOption("#level-choice", "hall");
  const [fitted, box] = [await camera(page), await page.locator("#level").boundingBox()];
  assert.equal(fitted[2], 1);
  await page.mouse.move(box.x + 100, box.y + 100);
  await page.mouse.down();
  await page.mouse.move(box.x + 140, box.y + 80);
  await page.mouse.up();
  const [left, top] = await camera(page);
  assert.deepEqual([left, top], [fitted[0] - 40, fitted[1] + 20]);
  await page.mouse.wheel(0, -100);
  await page.waitForSelector('#level-zoom:text-is("200%")');
  const zoomed = await camera(page);
  // What is under the pointer stays there.
  assert.ok(Math.abs(zoomed[0] + 70 - (left + 140)) <= 1 && Math.abs(zoomed[1] + 40 - (top + 80)) <= 1);
  await page.keyboard.press("ArrowRight");
  assert.equal((await camera(page))[0], zoomed[0] + 16);
  await page.keyboard.press("0");
  assert.deepEqual(await camera(page), fitted);
});

test("animated tiles play, and pause with the rest", async (t) => {
  const { page } = await open(t, game("levels"), STILL);
  await page.selectOption("#level-choice", "hall");
  const first = await picture(page);
  await page.waitForTimeout(400);
  assert.equal(await picture(page), first);
  await page.click("#play");
  await page.waitForFunction((first) => document.querySelector("#level").toDataURL() !== first, first);
});

test("a fault in a level is marked in its place", async (t) => {
  const { page } = await open(t, game("faulty", 'value="goblin"', 'value="gobiln"'), STILL);
  await page.waitForSelector("#level-faults li");
  assert.deepEqual(await page.locator("#level-choice option").allTextContents(), ["Crypt", "hall (1 ⚠)"]);
  assert.match(await page.textContent("#level-faults"), /at 335,140.*"gobiln".*the nearest is "goblin"/);
  assert.ok(!(await page.content()).includes("hall.tmx"));
  await inEachLook(page, "fault", async () => {
    await page.click("#level-faults button");
    assert.match(await page.textContent("#level-facts"), /Monster at 335,140, actor = "gobiln"/);
    const edge = await page.locator("#level").evaluate((it) => [...it.getContext("2d").getImageData(it.width / 2, it.height / 2 - 9, 1, 1).data]);
    assert.deepEqual(edge, [255, 45, 45, 255]);
  });
});

test("a level that does not fit the Game Boy Advance is marked there, when that is asked", async (t) => {
  const { page } = await open(t, "about:blank");
  const noise = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement("canvas"), { width: 8, height: 8 });
    const context = canvas.getContext("2d");
    for (let at = 0; at < 64; at++) Object.assign(context, { fillStyle: `rgb(${32 * (at % 8)} ${32 * (at >> 3)} 0)` }).fillRect(at % 8, at >> 3, 1, 1);
    return canvas.toDataURL().split(",")[1];
  });
  const map = `<map orientation="orthogonal" width="3" height="2" tilewidth="8" tileheight="8">
    <tileset firstgid="1" name="noise" tilewidth="8" tileheight="8" tilecount="1" columns="1"><image source="noise.png" width="8" height="8"/></tileset>
    <layer name="Floor" width="3" height="2"><data encoding="csv">0,0,0,0,0,1</data></layer></map>`;
  await page.goto(preview("gba", `${artWith("gba", { "noise.png": Buffer.from(noise, "base64"), "rich.tmx": map })}/rich.tmx`));
  await page.waitForSelector("#level[data-camera]");
  assert.ok(await page.isHidden("#level-faults"));
  await page.check("#level-gba");
  assert.match(await page.textContent("#level-faults button"), /Game Boy Advance.*at 16,8/);
});

// Both advance 2. A `b` after an `a` comes back by 1, and `b` stands in for what is missing.
const AB = 'f 0 0 1 1 0 0 0 1 0 1 1 0 0 0 v 1 pivot 4 0 1 0 0 font 17 "ab" 1 1 98 3 32 1 -1 97 2 0 98 2 1 97 98 -1';

test("a font lists its characters, and names and marks those that a sentence lacks", async (t) => {
  const { page } = await open(t, redBlue("font", AB));
  await page.click(".font summary");
  assert.deepEqual(await page.locator(".glyphs li").allTextContents(), [" ", "a", "b"]);
  await page.fill(".font textarea", "aab\taéZé");
  assert.deepEqual(await letters(page.locator(".font > .paper canvas")), ["r.rb.....rb?b?b?"]);
  assert.equal(await page.textContent(".missing"), "Missing: é (U+00E9), Z (U+005A)");
});

test("a sentence wraps in its box, and white glyphs lie on a dark ground whatever the background", async (t) => {
  const { page } = await open(t, preview("game", "examples/game/art"), STILL);
  await page.selectOption("#ground", "light");
  await page.fill(".font textarea", "HOLD THE HALL, KNIGHT! RUN WITH THE ARROWS, SWING WITH SPACE, é");
  await inEachLook(page, "font", async () => {
    const paper = page.locator(".font > .paper");
    await paper.scrollIntoViewIfNeeded();
    assert.ok(await paper.evaluate((it) => it.scrollWidth <= it.clientWidth && it.firstChild.height >= 10));
    assert.ok((await paper.evaluate((it) => getComputedStyle(it).backgroundColor.match(/\d+/g).map(Number)))[1] < 64);
  });
});
