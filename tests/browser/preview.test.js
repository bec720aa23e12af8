// The preview page, used as an artist would.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, cpSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { open, out, preview } from "./open.js";

const STILL = { reducedMotion: "reduce" };
const hero = () => preview("hero", "tiny-atlas/assets/hero.png");
const game = () => preview("game", "examples/game/art");

/** A page of the picture that is a red pixel and then a blue one. */
function redBlue(name, text) {
  writeFileSync(`${out}/${name}.txt`, text);
  return preview(name, "tests/data/red-blue.png", "--metadata", `${out}/${name}.txt`);
}

const fact = (page, term) => page.locator(`#frame-facts dt:text-is("${term}") + dd`).textContent();
const shownFrame = async (page) => Number(await page.getAttribute("#subject canvas", "data-frame"));
const names = (page, list) => page.locator(`${list} strong:visible`).allTextContents();

/** A canvas as rows of letters: red, blue, a mixed colour, or a dot for clear. */
const letters = (canvas) => canvas.evaluate((it) => {
  const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
  const letter = (at) => ({ "255,0,0,255": "r", "0,0,255,255": "b", "0,0,0,0": "." })[data.slice(4 * at, 4 * at + 4).join()] ?? "?";
  return Array.from({ length: it.height }, (_, y) => Array.from({ length: it.width }, (_, x) => letter(y * it.width + x)).join(""));
});

test("the page plays each animation, and needs no other file", async (t) => {
  const url = hero();
  const { page, requests } = await open(t, url);
  await page.waitForSelector("#animations code");
  assert.deepEqual(await page.locator("#animations code").allTextContents(), ["Idle", "Run", "Attack"].map((it) => `hero::Anim::${it}`));
  for (let frame = 4; frame < 10; frame++) await page.waitForSelector(`#animations li:nth-child(2) [data-frame="${frame}"]`);
  assert.deepEqual(requests.filter((it) => !it.startsWith("data:")), [url]);
});

test("with reduced motion nothing plays until asked", async (t) => {
  const { page } = await open(t, hero(), STILL);
  await page.waitForSelector("#animations [data-frame]");
  await page.waitForTimeout(700);
  assert.deepEqual(await page.locator("#animations canvas").evaluateAll((all) => all.map((it) => it.dataset.frame)), ["0", "4", "10"]);
  await page.click("#play");
  await page.waitForSelector('#subject [data-frame="2"]');
});

test("a frame shows upright, and whole even beyond its canvas", async (t) => {
  // Red then blue, turned clockwise to stand upright, is red above blue. The canvas is one pixel.
  const { page } = await open(t, redBlue("turned", 'f 0 0 1 2 1 0 1 a "small" 1 1 0 0 v 1'));
  for (const [where, rows] of [["#animations", ["r", "b"]], ["#frames", ["r", "b"]], ["#subject", [".r", ".b"]]]) {
    await page.locator(where).scrollIntoViewIfNeeded();
    assert.deepEqual(await letters(await page.waitForSelector(`${where} [data-frame]`)), rows);
  }
  assert.match(await fact(page, "Stored"), /^1×2 at 0,0 on page 1 of 1rotated$/);
});

test("the viewer steps, scrubs, zooms and shows the neighbours as an onion skin", async (t) => {
  const { page } = await open(t, redBlue("three", 'f 0 0 1 1 0 0 0 1 0 1 1 1 0 0 0 0 1 1 2 0 0 a "go" 3 1 0 2 v 1'), STILL);
  const canvas = await page.waitForSelector("#subject [data-frame]");
  assert.deepEqual(await letters(canvas), ["r.."]);
  await page.click("#back");
  assert.deepEqual(await letters(canvas), ["..r"]);
  await page.fill("#scrub", "1");
  await page.check("#onion");
  assert.deepEqual(await letters(canvas), ["?b?"]);
  await page.selectOption("#zoom", "16");
  assert.deepEqual(await canvas.evaluate((it) => [it.clientWidth, getComputedStyle(it).imageRendering]), [48, "pixelated"]);
});

test("the viewer names a frame's events, and draws its pivot, slices and borders where they are", async (t) => {
  rmSync(`${out}/marked`, { recursive: true, force: true });
  cpSync("tests/data/red-blue.png", `${out}/marked/door.png`);
  const marks = "pivot_pixels = [2, 1]\nduration = 70\nevents = ['creak']\nborder = [1, 0, 0, 0]\nslices = { knob = [-1, 0, 2, 1] }";
  writeFileSync(`${out}/marked/tiny-atlas.toml`, `[frames.door]\n${marks}`);
  const { page } = await open(t, preview("marked", `${out}/marked`));
  await page.selectOption("#zoom", "32");
  const box = (name) => page.locator(`#subject .${name}`).evaluate((it) => ["x", "y", "width", "height"].map((key) => it.getBBox()[key]));
  // The view starts at the slice, a pixel left of the canvas.
  assert.deepEqual([await box("slice"), await box("borders"), await box("pivot")], [[0, 0, 64, 32], [32, 0, 64, 32], [96 - 7, 32 - 7, 14, 14]]);
  assert.equal(await page.textContent("#now"), "70 ms door · creak");
});

test("the sheet names all the frames of a rectangle, and a frame outlines its own", async (t) => {
  const { page } = await open(t, redBlue("shared", 'f "red" 0 0 1 1 0 0 0 "blue" 1 0 1 1 0 0 0 "navy" 1 0 1 1 0 0 0 v 1'));
  assert.equal(await page.textContent("figcaption"), "red-blue.png, page 1 of 1, 2×1, 3 frames");
  await page.click(".page", { position: { x: 9, y: 3 } });
  assert.equal(await page.textContent("#pointed"), "blue, navy: 1×1 at 1,0");
  assert.deepEqual([await fact(page, "Frame"), await fact(page, "Same pixels")], ["blue", "navy"]);
  await page.click("#frames .pick >> nth=0");
  assert.equal(await page.getAttribute("#pages .current", "d"), "M0 0h1v1h-1z");
});

test("the search matches names only, both ways, and is still applied after Back", async (t) => {
  const { page } = await open(t, hero());
  const search = async (text) => (await page.fill("#filter", text), [await page.textContent("#count"), ...(await names(page, "#lists"))]);
  assert.deepEqual(await search("10"), ["1 animation, 1 frame match", "attack", "hero_10"]);
  assert.deepEqual(await search("ms"), ["0 animations, 0 frames match"]);
  assert.deepEqual(await search("hero::Frame::Hero4"), ["1 animation, 1 frame match", "run", "hero_4"]);
  assert.deepEqual(await search("IDLE"), ["1 animation, 4 frames match", "idle", "hero_0", "hero_1", "hero_2", "hero_3"]);
  await page.goto("about:blank");
  await page.goBack();
  await page.waitForSelector("#frames li");
  assert.deepEqual([await page.inputValue("#filter"), await names(page, "#animations")], ["IDLE", ["idle"]]);
});

test("a long list grows as it is scrolled, and the search stays in view", async (t) => {
  const { page } = await open(t, redBlue("long", `f ${[...Array(150).keys()].map((it) => `"n${it}" 0 0 1 1 0 0 0`).join(" ")} v 1`));
  await page.waitForSelector("#frames li");
  assert.ok((await names(page, "#frames")).length < 150);
  await page.waitForFunction(() => (scrollBy(0, 2000), document.querySelectorAll("#frames li").length === 150));
  assert.ok((await page.locator("#filter").boundingBox()).y >= 0);
});

test("the keyboard alone searches, chooses, steps and copies", async (t) => {
  const { page } = await open(t, hero(), { ...STILL, permissions: ["clipboard-read", "clipboard-write"] });
  await page.waitForSelector("#animations li");
  const press = async (...keys) => { for (const key of keys) await page.keyboard.press(key); };
  const copied = async (rust) => (await page.waitForSelector(`#said:text-is("Copied ${rust}")`), assert.equal(await page.evaluate(() => navigator.clipboard.readText()), rust));
  await press("/", "h", "Enter", "ArrowRight", "Enter", ".", ".", "c");
  assert.deepEqual([await page.textContent("#chosen"), await shownFrame(page)], ["run", 6]);
  await copied("hero::Anim::Run");
  await press("v", "v");
  assert.equal(await page.evaluate(() => document.activeElement.value), "animation:run");
  await page.focus("#frame-facts .rust button");
  await press("Enter");
  await copied("hero::Frame::Hero6");
});

test("a cast is a table, in which a mirrored role is its twin flipped", async (t) => {
  const { page } = await open(t, game(), STILL);
  const role = async (name) => (await page.click(`#casts [aria-label="${name}"]`), page.locator("#subject canvas").evaluate((it) => {
    const pixels = new Uint32Array(it.getContext("2d").getImageData(0, 0, it.width, it.height).data.buffer);
    return Array.from({ length: it.height }, (_, y) => [...pixels.slice(y * it.width, (y + 1) * it.width)]);
  }));
  const [right, left] = [await role("goblin, walk, right"), await role("goblin, walk, left, mirrored")];
  assert.notDeepEqual(left, right);
  assert.deepEqual(left, right.map((row) => row.toReversed()));
  assert.equal(await page.locator("#casts tbody td").count(), 5 * 3 * 4);
});

test("a font's sample is set with its advances, kerning and fallback", async (t) => {
  // Both advance 2. A `b` after an `a` comes back by 1, and `b` stands in for what is missing.
  const { page } = await open(t, redBlue("font", 'f 0 0 1 1 0 0 0 1 0 1 1 0 0 0 v 1 font 14 "ab" 1 1 98 2 97 2 0 98 2 1 97 98 -1'));
  assert.equal(await page.inputValue(".font input"), "ab");
  await page.fill(".font input", "aabaZ");
  assert.deepEqual(await letters(page.locator(".font canvas")), ["r.rb.rb"]);
});

test("the background can be light, dark or any colour", async (t) => {
  const { page } = await open(t, hero());
  const ground = () => page.locator("#stage").evaluate((it) => getComputedStyle(it).backgroundColor.match(/\d+/g).map(Number));
  await page.selectOption("#ground", "light");
  assert.ok((await ground())[1] > 220);
  await page.selectOption("#ground", "dark");
  assert.ok((await ground())[1] < 40);
  await page.fill("#color", "#102030");
  await page.reload();
  await page.waitForSelector("#frames li");
  assert.deepEqual(await ground(), [16, 32, 48]);
});

test("it fits its window in both themes, and no name wraps inside a word", async (t) => {
  const { page } = await open(t, game(), STILL);
  await page.click('#casts [aria-label="knight/body, attack, right"]');
  await page.click("#forward");
  for (const [width, colorScheme] of [[1200, "light"], [1200, "dark"], [320, "light"], [320, "dark"]]) {
    await page.setViewportSize({ width, height: 900 });
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({ path: `${out}/preview-${width}-${colorScheme}.png` });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    const broken = await page.locator("strong, code").evaluateAll((all) => all.flatMap((it) => [...it.childNodes]).filter((word) => {
      const range = new Range();
      range.selectNode(word);
      return !word.textContent.includes(" ") && new Set([...range.getClientRects()].map((it) => it.top)).size > 1;
    }).length);
    assert.equal(broken, 0);
  }
});

test("names stay text", async (t) => {
  const name = "</script><b id=injected>/*content*/&amp;<!--data-tag";
  const { page } = await open(t, redBlue("names", `f ${JSON.stringify(name)} 0 0 1 1 0 0 0 v 1`));
  assert.equal(await page.textContent("#frames strong"), name);
  assert.equal(await page.locator("#injected").count(), 0);
});

test("served art updates at each save with the choice kept, and shows its error when broken", async (t) => {
  const art = `${out}/served`;
  rmSync(art, { recursive: true, force: true });
  for (const name of ["walk_1", "walk_2"]) cpSync("tests/data/red-blue.png", `${art}/${name}.png`);
  const server = spawn("tiny-atlas", ["preview", art, "--serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  try {
    const { page } = await open(t, String(await once(server.stdout, "data")).split(" ")[0], STILL);
    await page.click("#animations .pick");
    await page.click("#forward");
    // These come first, so that every number changes.
    for (const name of ["a_1", "a_2"]) copyFileSync("tests/data/red-blue.png", `${art}/${name}.png`);
    await page.waitForSelector('#summary:has-text("4 frames")');
    assert.deepEqual([await page.textContent("#chosen"), await fact(page, "Frame")], ["walk", "walk_2"]);
    writeFileSync(`${art}/walk_3.png`, "half a file");
    await page.waitForSelector('#error:has-text("walk_3.png")');
    assert.equal(await page.textContent("#chosen"), "walk");
    await page.screenshot({ path: `${out}/preview-broken.png` });
    rmSync(`${art}/walk_3.png`);
    writeFileSync(`${art}/tiny-atlas.toml`, "exclude = ['drafts']");
    await page.waitForSelector('#warnings:has-text("drafts")');
    assert.ok(await page.isHidden("#error"));
    assert.deepEqual([await page.textContent("#warned"), await page.evaluate(() => scrollY)], ["1 warning", 0]);
    await page.goto("about:blank");
  } finally {
    server.kill();
  }
});
