// The preview of art that is being worked on.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { artWith, inEachLook, open, openServed, preview, RED_BLUE, STILL } from "./open.js";

const pictures = (...names) => Object.fromEntries(names.map((it) => [`${it}.png`, RED_BLUE]));

test("served art updates at each save, with the choice kept and the rest shown beside a damaged file", async (t) => {
  const art = artWith("served", pictures("walk_1", "walk_2"));
  const { page } = await openServed(t, art);
  await page.click("#animations .pick");
  await page.click("#forward");
  // These come first, so that every number changes.
  for (const name of ["a_1", "a_2"]) writeFileSync(`${art}/${name}.png`, RED_BLUE);
  await page.waitForSelector('#summary:has-text("4 frames")');
  assert.deepEqual([await page.textContent("#chosen"), await page.textContent("#now")], ["walk", "100 ms walk_2"]);
  writeFileSync(`${art}/walk_3.png`, "half a file");
  await page.waitForSelector('#error:has-text("walk_3.png")');
  assert.deepEqual([await page.textContent("#chosen"), await page.isHidden("#stale")], ["walk", true]);
  rmSync(`${art}/walk_3.png`);
  writeFileSync(`${art}/tiny-atlas.toml`, "exclude = ['drafts']");
  await page.waitForSelector('#warnings:has-text("drafts")');
  assert.ok(await page.isHidden("#error"));
  assert.deepEqual([await page.textContent("#warned"), await page.evaluate(() => scrollY)], ["1 warning", 0]);
});

test("an actor with half of its animations plays those, with gaps for the rest, under an error that folds", async (t) => {
  const settings = '[casts.folk]\nactors = ["elf", "orc"]\nstates = ["idle", "walk", "jump", "die"]\nname = "{actor}_{state}"';
  const art = artWith("half", { ...pictures("elf_idle_1", "elf_idle_2", "elf_walk_1", "elf_walk_2", "orc_die"), "tiny-atlas.toml": settings });
  for (const { page } of [await openServed(t, art, {}), await open(t, preview("half", art))]) {
    await page.waitForSelector('#casts [aria-label="elf, walk"] [data-frame="3"]');
    const gaps = await page.locator("#casts tbody td").evaluateAll((all) => all.map((it) => Number(it.matches(".gap"))).join(""));
    assert.equal(gaps, "00111110");
    await inEachLook(page, "unfinished");
    assert.deepEqual([await page.isHidden("#stale"), await page.isHidden("#error details pre")], [true, true]);
    await page.click("#error summary");
    assert.match(await page.innerText("#error"), /"orc" has no animation "orc_jump"/);
  }
});

test("where nothing can be packed the page is stale, and a misspelt setting has its line and its cure", async (t) => {
  const art = artWith("stale", pictures("walk_1", "walk_2"));
  const { page } = await openServed(t, art);
  await page.waitForSelector("#animations li");
  writeFileSync(`${art}/tiny-atlas.toml`, "# Settings\npaddng = 2");
  await page.waitForSelector("#stale");
  assert.match(await page.innerText("#error"), /tiny-atlas.toml: line 2.*`paddng`.*\nhelp: the nearest is `padding`$/);
  await inEachLook(page, "stale");
  await page.reload();
  await page.waitForSelector("#stale");
  assert.equal(await page.textContent("#chosen"), "walk");
  rmSync(`${art}/tiny-atlas.toml`);
  await page.waitForSelector("#stale", { state: "hidden" });
});

test("a wrong grid shows over its image, and so does the mended one once it is saved", async (t) => {
  const grid = (side) => `[grids.floor]\ncell = [${side}, ${side}]`;
  const art = artWith("cut", { "floor.png": readFileSync("examples/game/levels/tiles.png"), "tiny-atlas.toml": grid(24) });
  const { page } = await openServed(t, art);
  await page.waitForSelector('#cuts figcaption:has-text("128×32: 5 columns and 1 row of 24×24")');
  assert.match(await page.innerText("#error"), /leaves 8 px/);
  writeFileSync(`${art}/tiny-atlas.toml`, grid(16));
  await page.waitForSelector('#cuts figcaption:has-text("8 columns and 2 rows of 16×16")');
  assert.deepEqual(await page.locator("#cuts text").allTextContents(), [...Array(16).keys()].map(String));
  await inEachLook(page, "cut", async () => {
    await page.locator("#cuts").scrollIntoViewIfNeeded();
    const [image, ninth] = [await page.locator("#cuts img").boundingBox(), await page.locator("#cuts text >> nth=9").boundingBox()];
    assert.deepEqual([(8 * (ninth.x + ninth.width / 2 - image.x)) / image.width, (2 * (ninth.y + ninth.height / 2 - image.y)) / image.height].map(Math.floor), [1, 1]);
  });
});

test("a save keeps a table's scroll, the folds, the lists' lengths and the caret", async (t) => {
  const art = artWith("kept", {}, "examples/game/art");
  const { page } = await openServed(t, art);
  await page.click("#animations .more");
  await page.click(".font summary");
  await page.fill(".font textarea", "HOLD THE HALL");
  await page.press(".font textarea", "ArrowLeft");
  await page.locator("#casts .scrolls").evaluate((it) => it.scrollTo(50, 0));
  const place = () => page.evaluate(() => {
    const { selectionStart, value } = document.activeElement;
    const top = Math.round(document.activeElement.getBoundingClientRect().top);
    return [selectionStart, value, top, document.querySelector("#casts .scrolls").scrollLeft, document.querySelector(".font details").open, document.querySelector("#animations .more").hidden];
  });
  const before = await place();
  assert.deepEqual(before.toSpliced(2, 1), [12, "HOLD THE HALL", 50, true, true]);
  const summary = await page.textContent("#summary");
  for (const name of ["a", "b", "c", "d"].flatMap((it) => [`${it}_1`, `${it}_2`])) writeFileSync(`${art}/${name}.png`, RED_BLUE);
  await page.waitForSelector('#animations [value="animation:d"]', { state: "attached" });
  assert.notEqual(await page.textContent("#summary"), summary);
  assert.deepEqual(await place(), before);
});

test("a chosen picture that is gone is named, and comes back", async (t) => {
  const art = artWith("gone", pictures("apple", "pear"));
  const { page } = await openServed(t, art);
  await page.click("#frames .pick >> nth=1");
  rmSync(`${art}/pear.png`);
  await page.waitForSelector('#gone:has-text("“pear” is no longer in the art")');
  await inEachLook(page, "gone");
  writeFileSync(`${art}/pear.png`, RED_BLUE);
  await page.waitForSelector('#chosen:text-is("pear")');
  assert.ok(await page.isHidden("#gone"));
});

test("a new file in a linked folder is noticed", async (t) => {
  const [art, elsewhere] = [artWith("linking", pictures("own")), artWith("linked", pictures("first"))];
  symlinkSync(elsewhere, `${art}/shared`);
  const { page } = await openServed(t, art);
  await page.waitForSelector('#summary:has-text("2 frames")');
  writeFileSync(`${elsewhere}/second.png`, RED_BLUE);
  await page.waitForSelector('#summary:has-text("3 frames")');
  mkdirSync(`${elsewhere}/deeper`);
  writeFileSync(`${elsewhere}/deeper/third.png`, RED_BLUE);
  await page.waitForSelector('#summary:has-text("4 frames")');
});

test("the costs are those of `inspect`, on a saved page and on a served one", async (t) => {
  const art = artWith("costly", {}, "examples/game/art");
  execFileSync("tiny-atlas", ["pack", art, "-o", `${art}.png`], { stdio: "ignore" });
  const inspected = (format) => JSON.parse(execFileSync("tiny-atlas", ["inspect", `${art}.png`, "--pixels", format, "--json"], { stdio: "pipe" })).bytes.toLocaleString("en");
  for (const { page } of [await openServed(t, art), await open(t, preview("costly", art), STILL)]) {
    await page.locator("#costs").scrollIntoViewIfNeeded();
    const cost = (format) => page.locator(`#costs tr:has(th:text-is("${format}")) td`).allTextContents();
    await page.waitForSelector("#costs tbody tr");
    for (const format of ["rgba8", "runs", "gba"]) assert.equal((await cost(format))[0], inspected(format));
    assert.match((await cost("mono")).join(), /^—,.*colours/);
    assert.equal(await page.locator("#costs tbody tr").count(), 12);
    await inEachLook(page, "costs", () => page.locator("#costs").scrollIntoViewIfNeeded());
  }
});
