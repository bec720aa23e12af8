// The preview page, used as an artist would.

import assert from "node:assert/strict";
import { cpSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { inEachLook, letters, open, out, preview, redBlue, STILL } from "./open.js";

const hero = () => preview("hero", "tiny-atlas/assets/hero.png");
const game = () => preview("game", "examples/game/art");

const fact = (page, term) => page.locator(`#frame-facts dt:text-is("${term}") + dd`).textContent();
const shownFrame = async (page) => Number(await page.getAttribute("#subject canvas", "data-frame"));
const names = (page, list) => page.locator(`${list} strong:visible`).allTextContents();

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
  assert.deepEqual(await search("10"), ["1 animation, 1 frame match", "hero_10", "attack"]);
  assert.deepEqual((await search("hitbox"))[0], "1 animation, 2 frames match");
  assert.deepEqual(await search("ms"), ["0 animations, 0 frames match"]);
  assert.deepEqual(await search("hero::Frame::Hero4"), ["1 animation, 1 frame match", "hero_4", "run"]);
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
  await press("/", "l", "Enter", "/", "Backspace", "Enter", "ArrowRight", "Enter", ".", ".", "c");
  assert.deepEqual([await page.textContent("#chosen"), await shownFrame(page)], ["run", 6]);
  await copied("hero::Anim::Run");
  await press("v", "v");
  assert.equal(await page.evaluate(() => document.activeElement.value), "animation:run");
  await page.focus('#frame-facts dt:text-is("Rust") + dd button');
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
  await inEachLook(page, "preview", async () => {
    await page.evaluate(() => scrollTo(0, 0));
    const broken = await page.locator("strong, code").evaluateAll((all) => all.flatMap((it) => [...it.childNodes]).filter((word) => {
      const range = new Range();
      range.selectNode(word);
      return !word.textContent.includes(" ") && new Set([...range.getClientRects()].map((it) => it.top)).size > 1;
    }).length);
    assert.equal(broken, 0);
  });
});

test("names stay text", async (t) => {
  const name = "</script><b id=injected>/*content*/&amp;<!--data-tag";
  const { page } = await open(t, redBlue("names", `f ${JSON.stringify(name)} 0 0 1 1 0 0 0 v 1`));
  assert.equal(await page.textContent("#frames strong"), name);
  assert.equal(await page.locator("#injected").count(), 0);
});

test("Enter opens the very frame, by its descriptor's name or by any Rust on the page", async (t) => {
  const lasers = [1, 2, 7, 70].map((it) => `"laserRed${String(it).padStart(2, "0")}" 0 0 1 1 0 0 0`).join(" ");
  const { page } = await open(t, redBlue("lasers", `f ${lasers} a "laserRed" 1 1 0 3 v 1`), STILL);
  async function opened(text) {
    await page.fill("#filter", text);
    await page.press("#filter", "Enter");
    return page.textContent("#chosen");
  }
  assert.deepEqual([await opened("red07"), await opened("laserRed02.png"), await opened("laserred")], ["laserRed07", "laserRed02", "laserRed"]);
  await page.goto(game());
  assert.equal(await opened("art::fighter::Actor::Lava.character(art::fighter::State::Walk, art::fighter::Facing::Left)"), "lava, walk, left");
  assert.equal(await opened("art::Grid::Floor.cell(2, 0).unwrap()"), "floor_2");
  const offered = await page.evaluate(() => Object.values(JSON.parse(document.querySelector("#content").textContent).sheet.rust).flatMap((it) => Object.values(it).flat()));
  const lost = await page.evaluate((all) => all.filter((value) => {
    Object.assign(document.querySelector("#filter"), { value }).dispatchEvent(new Event("input"));
    return document.querySelector("#count").textContent === "0 animations, 0 frames match";
  }), offered);
  assert.ok(offered.length > 300);
  assert.deepEqual(lost, []);
});

test("a match is at the top, and only its page shows, with all else shaded", async (t) => {
  const { page } = await open(t, preview("paged", "tiny-atlas/conformance/assets/sheet.png"), STILL);
  await page.fill("#filter", "banner");
  await inEachLook(page, "search", async () => {
    await page.dispatchEvent("#filter", "input");
    const { y, height } = await page.locator("#frames li").boundingBox();
    assert.ok(y > 0 && y + height < 800);
  });
  assert.deepEqual([await page.locator("#pages figure").count(), await page.locator("#pages figure:visible").count()], [2, 1]);
  assert.match(await page.getAttribute("#pages figure:visible .shade", "d"), /^(M[^M]+){2}$/);
});

test("an actor has one scale in its cast's table, whose headings stay in view", async (t) => {
  const { page } = await open(t, game(), { ...STILL, viewport: { width: 1280, height: 360 } });
  for (const row of await page.locator("#casts tbody tr").all()) {
    for (const canvas of await row.locator("canvas").all()) await canvas.evaluate((it) => (it.scrollIntoView(), new Promise(function wait(done) { it.dataset.frame ? done() : requestAnimationFrame(() => wait(done)); })));
    assert.equal(new Set(await row.locator("canvas").evaluateAll((all) => all.map((it) => it.clientWidth / it.width))).size, 1);
  }
  await page.locator("#casts .scrolls").evaluate((it) => (it.scrollTo(1000, 1000), it.scrollIntoView()));
  const [box, head, side] = await Promise.all([".scrolls", "thead", "tbody tr:last-child th"].map((it) => page.locator(`#casts ${it}`).boundingBox()));
  assert.ok(await page.locator("#casts .scrolls").evaluate((it) => it.scrollTop > 0 && it.scrollLeft > 0));
  assert.deepEqual([head.y, side.x], [box.y, box.x]);
});

test("a frame's facts keep their height, with the hitbox above the fold", async (t) => {
  const { page } = await open(t, game(), STILL);
  await page.click('#casts [aria-label="knight/body, attack, right"]');
  await inEachLook(page, "facts", async (width) => {
    const [heights, said] = [new Set(), new Set()];
    for (let step = 0; step < 4; step++) {
      await page.evaluate(() => (scrollTo(0, 0), document.querySelector("#forward").click()));
      heights.add((await page.locator("#frame-facts").boundingBox()).height);
      const hitbox = page.locator('#frame-facts dt:has-text("hitbox") + dd');
      said.add((await hitbox.textContent()).startsWith("not"));
      const { y, height } = await hitbox.boundingBox();
      assert.ok(width === 320 || y + height < 800);
    }
    assert.deepEqual([heights.size, said.size], [1, 2]);
  });
});

test("keys work after a drop-down, and the zoom keys come back to Fit", async (t) => {
  const { page } = await open(t, hero(), STILL);
  await page.focus("#speed");
  await page.keyboard.press(".");
  assert.equal(await shownFrame(page), 1);
  const zooms = [];
  for (const key of "+-+-") zooms.push(await page.keyboard.press(key).then(() => page.inputValue("#zoom")));
  assert.deepEqual(zooms.map((it) => it === "fit"), [false, true, false, true]);
});

test("the view plays on under the pointer, and a link that changes can be clicked", async (t) => {
  const { page } = await open(t, hero());
  // Each frame replaces these rows, so one is found and measured in the same turn of the page.
  const boxOf = (term) => page.evaluate((term) => {
    const name = [...document.querySelectorAll("#frame-facts dt")].find((it) => it.textContent === term);
    return name.nextElementSibling.getBoundingClientRect().toJSON();
  }, term);
  await page.click("#animations .pick >> nth=1");
  await page.waitForSelector('#subject [data-frame="4"]');
  const { x, y } = await boxOf("Stored");
  await page.mouse.move(x + 20, y + 10);
  for (const frame of [4, 7, 9]) await page.waitForSelector(`#subject [data-frame="${frame}"]`);
  await page.setViewportSize({ width: 1200, height: 800 });
  await page.locator("#frame-facts").scrollIntoViewIfNeeded();
  const link = await boxOf("Rust");
  await page.mouse.click(link.x + link.width - 10, link.y + 10, { delay: 300 });
  await page.waitForSelector("#said:not(:empty)");
});

test("Show more and Back to the list keep the place", async (t) => {
  const many = [...Array(100).keys()].map((it) => `"n${it}x" 1 1 0 1`).join(" ");
  const { page } = await open(t, redBlue("more", `f 0 0 1 1 0 0 0 1 0 1 1 0 0 0 a ${many} v 1`), { ...STILL, viewport: { width: 320, height: 800 } });
  const place = () => page.evaluate(() => [scrollY, document.activeElement.value]);
  await page.locator("#animations .more").evaluate((it) => it.scrollIntoView({ block: "center" }));
  const [scrolled] = await place();
  await page.click("#animations .more");
  assert.deepEqual(await place(), [scrolled, "animation:n40x"]);
  await page.keyboard.press("Enter");
  assert.ok((await place())[0] < 200);
  await page.click('#frame-facts button:text-is("n3x")');
  await page.click("#return");
  assert.deepEqual(await place(), [scrolled, "animation:n40x"]);
});

test("each slice has a colour of its own", async (t) => {
  rmSync(`${out}/boxes`, { recursive: true, force: true });
  cpSync("tests/data/red-blue.png", `${out}/boxes/door.png`);
  const slices = ["hitbox", "hurtbox", "body", "feet", "hand", "head", "muzzle"].map((it) => `${it} = [0, 0, 1, 1]`);
  writeFileSync(`${out}/boxes/tiny-atlas.toml`, `[frames.door]\nslices = { ${slices} }`);
  const { page } = await open(t, preview("boxes", `${out}/boxes`));
  await page.waitForSelector("#subject [data-frame]");
  assert.equal(new Set(await page.locator("#subject .slice").evaluateAll((all) => all.map((it) => getComputedStyle(it).stroke))).size, 7);
});
