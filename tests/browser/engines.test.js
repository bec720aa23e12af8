// Exports of a trimmed, turned sheet of several pages, as PixiJS and Phaser draw and play them.
/* global PIXI, Phaser */

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { open, out, serve } from "./open.js";

const MODULES = "tests/browser/node_modules";
const SETTINGS = `[frames."walk_*"]
pivot_pixels = [12, 30]
[animations.nod]
frames = ["walk_5", "walk_1", "walk_7"]
durations = [30, 50, 20]
direction = "pingpong"
repeat = 3
[animations.back]
frames = ["walk_0", "walk_1", "walk_2"]
direction = "reverse"
fps = 25
repeat = 2
[frames.panel]
border = [3, 4, 5, 2]
pivot = [0, 0]`;
/** Each frame, plain and mirrored, with where its pivot goes. */
const SPRITES = [...Array(18).keys()].map((at) => ({ name: `walk_${at % 9}`, x: 50 + 80 * (at % 9), y: at < 9 ? 40 : 90, flip: at < 9 ? 1 : -1 }));
/** The panel is 12×10, so its middle is 4×4. */
const PANEL = { x: 10, y: 110, width: 8 + 4 * 9, height: 6 + 4 * 5 };
const STAGE = { sprites: SPRITES, panel: PANEL, width: 760, height: 150 };

/** Runs in the page: draws opaque noise on clear canvases, keeps them, and returns their PNGs. */
function drawArt() {
  let seed = 1;
  const level = () => (seed = (seed * 48271) % 2147483647) % 256;
  const draw = (size, [left, top, width, height]) => {
    const canvas = Object.assign(document.createElement("canvas"), size);
    const noise = new ImageData(width, height);
    noise.data.set(noise.data.map((_, at) => (at % 4 === 3 ? 255 : level())));
    canvas.getContext("2d").putImageData(noise, left, top);
    return canvas;
  };
  window.art = { panel: draw({ width: 12, height: 10 }, [1, 0, 11, 9]) };
  for (let at = 0; at < 9; at++) {
    window.art[`walk_${at}`] = draw({ width: 48, height: 40 }, at === 8 ? [0, 0, 48, 40] : [at, 8 - at, 40 - 4 * at, 9 + 3 * at]);
  }
  return Object.entries(window.art).map(([name, canvas]) => [name, canvas.toDataURL().split(",")[1]]);
}

/** Runs in the page: how many bytes of the engine's picture are over a level from the art's. */
function differences({ sprites, panel, width, height }) {
  const [expected, actual] = [0, 1].map(() => new OffscreenCanvas(width, height).getContext("2d"));
  expected.fillRect(0, 0, width, height);
  expected.imageSmoothingEnabled = false;
  const [from, to] = [[[0, 3, 7, 12], [0, 4, 8, 10]], [[0, 3, panel.width - 5, panel.width], [0, 4, panel.height - 2, panel.height]]];
  for (let part = 0; part < 9; part++) {
    const box = ([xs, ys], x = 0, y = 0, i = part % 3, j = Math.floor(part / 3)) => [x + xs[i], y + ys[j], xs[i + 1] - xs[i], ys[j + 1] - ys[j]];
    expected.drawImage(window.art.panel, ...box(from), ...box(to, panel.x, panel.y));
  }
  for (const { name, x, y, flip } of sprites) {
    expected.setTransform(flip, 0, 0, 1, x, y);
    expected.drawImage(window.art[name], -12, -30);
  }
  actual.drawImage(document.querySelector("canvas"), 0, 0);
  const [one, other] = [expected, actual].map((it) => it.getImageData(0, 0, width, height).data);
  return one.filter((level, at) => Math.abs(level - other[at]) > 1).length;
}

async function exported(t, format, script) {
  rmSync(`${out}/noise`, { recursive: true, force: true });
  mkdirSync(`${out}/noise`, { recursive: true });
  writeFileSync(`${out}/blank.html`, '<!doctype html><link rel="icon" href="data:,"><body>');
  const { page } = await open(t, `${await serve(t)}/blank.html`, { webgl: true });
  for (const [name, png] of await page.evaluate(drawArt)) writeFileSync(`${out}/noise/${name}.png`, png, "base64");
  writeFileSync(`${out}/noise/tiny-atlas.toml`, SETTINGS);
  const run = (...words) => execFileSync("tiny-atlas", words, { cwd: out, stdio: "pipe" });
  // PixiJS needs each animation on one page, and the backdrop needs another.
  if (format === "pixi") writeFileSync(`${out}/noise/backdrop.png`, await page.screenshot({ clip: { x: 0, y: 0, width: 100, height: 100 } }));
  run("pack", "noise", "-o", "noise.png", "--rotate", "--max-size", format === "pixi" ? "112" : "64");
  const { pages, frames } = JSON.parse(run("inspect", "noise.png", "--json"));
  assert.ok(pages.length > 1 && frames.some((it) => it.rotated));
  run("export", "noise.png", "--format", format, "-o", format);
  await page.addScriptTag({ path: `${MODULES}/${script}` });
  return page;
}

test("PixiJS draws every frame and a panel, and has each animation's frames in order", async (t) => {
  const page = await exported(t, "pixi", "pixi.js/dist/pixi.js");
  const { animations, turned, pages } = await page.evaluate(async ({ sprites, panel, width, height }) => {
    const app = new PIXI.Application();
    await app.init({ width, height, preference: "webgl", preserveDrawingBuffer: true, autoStart: false });
    PIXI.TextureStyle.defaultOptions.scaleMode = "nearest";
    const first = await PIXI.Assets.load("pixi/noise.json");
    const sheets = [first, ...first.linkedSheets];
    for (const { name, x, y, flip } of sprites) {
      app.stage.addChild(new PIXI.Sprite({ texture: PIXI.Texture.from(name), x, y, scale: { x: flip, y: 1 } }));
    }
    app.stage.addChild(new PIXI.NineSliceSprite({ texture: PIXI.Texture.from("panel"), ...panel }));
    document.body.append(app.canvas);
    app.render();
    const lists = sheets.flatMap((it) => Object.entries(it.animations));
    const turned = sheets.flatMap((it) => Object.values(it.textures)).filter((it) => it.rotate).length;
    return { animations: Object.fromEntries(lists.map(([name, list]) => [name, list.map((it) => it.label)])), turned, pages: sheets.length };
  }, STAGE);
  await page.locator("canvas").screenshot({ path: `${out}/pixi.png` });
  assert.equal(await page.evaluate(differences, STAGE), 0);
  const walks = (...numbers) => numbers.map((it) => `walk_${it}`);
  assert.deepEqual(animations, { walk: walks(0, 1, 2, 3, 4, 5, 6, 7, 8), nod: walks(5, 1, 7, 1, 5, 1, 7), back: walks(2, 1, 0) });
  assert.ok(turned > 0 && pages > 1);
});

test("tsc takes the names of a PixiJS export, and refuses a misspelt one", () => {
  const check = (name) => {
    const code = `import type { AnimationName, FrameName } from "./noise";\nexport const names: [FrameName, AnimationName] = ["panel", "${name}"];`;
    writeFileSync(`${out}/pixi/user.ts`, code);
    return spawnSync(`${MODULES}/.bin/tsc`, ["--noEmit", "--strict", "--ignoreConfig", `${out}/pixi/user.ts`], { encoding: "utf8" });
  };
  assert.equal(check("walk").status, 0);
  assert.match(check("wlak").stdout, /"wlak".* not assignable/);
});

test("Phaser draws every frame and a panel, and plays each animation in time", async (t) => {
  const page = await exported(t, "phaser", "phaser/dist/phaser.js");
  const played = await page.evaluate(({ sprites, panel, width, height }) => new Promise((resolve) => {
    function preload() {
      this.load.multiatlas("noise", "phaser/noise.json", "phaser");
      this.load.animation("animations", "phaser/noise.anims.json");
    }
    function create() {
      for (const { name, x, y, flip } of sprites) this.add.sprite(x, y, "noise", name).setScale(flip, 1);
      this.add.nineslice(panel.x, panel.y, "noise", "panel").setSize(panel.width, panel.height).setOrigin(0);
      // The frame in the middle of each 10 ms.
      const play = (name, steps) => {
        const sprite = this.make.sprite({ key: "noise" }, false).play(name);
        return [...Array(steps).keys()].map((step) => (sprite.anims.update(0, step ? 10 : 5), sprite.frame.name.at(-1))).join("");
      };
      const played = [play("nod", 28), play("back", 28), play("walk", 95).replace(/(.)\1{9}/g, "$1")];
      this.game.events.once("postrender", () => resolve(played));
    }
    new Phaser.Game({ type: Phaser.WEBGL, width, height, antialias: false, preserveDrawingBuffer: true, banner: false, audio: { noAudio: true }, scene: { preload, create } });
  }), STAGE);
  await page.locator("canvas").screenshot({ path: `${out}/phaser.png` });
  assert.equal(await page.evaluate(differences, STAGE), 0);
  assert.deepEqual(played, ["555" + "11111" + "77" + "11111" + "555" + "11111" + "77777", "222211110000".repeat(2) + "0000", "012345678" + "00000"]);
});
