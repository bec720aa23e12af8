// Serves files and opens a page in Chromium for one test, which fails if the page reports an error.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { dirname, extname } from "node:path";
import { chromium } from "playwright-core";

export const out = process.env.OUT;

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".json": "application/json", ".png": "image/png", ".wasm": "application/wasm" };

/** Serves the output folder on loopback, and returns its address. */
export async function serve(test) {
  const server = createServer(({ url }, response) => {
    const path = out + new URL(url, "http://localhost").pathname;
    const type = existsSync(path) && TYPES[extname(path)];
    response.writeHead(type ? 200 : 404, { "content-type": type || "text/plain" });
    response.end(type ? readFileSync(path) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  test.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Writes the preview of a sheet or of art, and returns its address. */
export function preview(name, ...subject) {
  execFileSync("tiny-atlas", ["preview", ...subject, "-o", `${out}/${name}.html`], { stdio: "pipe" });
  return `file://${out}/${name}.html`;
}

export const STILL = { reducedMotion: "reduce" };
export const RED_BLUE = readFileSync("tests/data/red-blue.png");

/** A new folder of art, with these files by their paths in it. */
export function artWith(name, files, copyOf) {
  const art = `${out}/${name}`;
  rmSync(art, { recursive: true, force: true });
  if (copyOf) cpSync(copyOf, art, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(`${art}/${path}`), { recursive: true });
    writeFileSync(`${art}/${path}`, content);
  }
  return art;
}

/** A page of the picture that is a red pixel and then a blue one. */
export function redBlue(name, text) {
  writeFileSync(`${out}/${name}.txt`, text);
  return preview(name, "tests/data/red-blue.png", "--metadata", `${out}/${name}.txt`);
}

/** Opens `preview --serve` of some art. */
export async function openServed(test, art, options = STILL) {
  const server = spawn("tiny-atlas", ["preview", art, "--serve", "--port", "0"], { stdio: ["ignore", "pipe", "ignore"] });
  const opening = once(server.stdout, "data").then((line) => open(test, String(line).split(" ")[0], options));
  // This comes after the browser's closing, which would else see the server go.
  return opening.finally(() => test.after(() => server.kill()));
}

/** Has `check` look at the page wide and at 320 pixels, in each theme, in which it must fit its window. */
export async function inEachLook(page, name, check = async () => {}) {
  for (const [width, colorScheme] of [[320, "light"], [320, "dark"], [1280, "light"], [1280, "dark"]]) {
    await page.setViewportSize({ width, height: 800 });
    await page.emulateMedia({ colorScheme });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await check(width);
    await page.screenshot({ path: `${out}/${name}-${width}-${colorScheme}.png` });
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  }
}

/** A canvas as rows of letters: red, blue, a mixed colour, or a dot for clear. */
export const letters = (canvas) => canvas.evaluate((it) => {
  const { data } = it.getContext("2d").getImageData(0, 0, it.width, it.height);
  const letter = (at) => ({ "255,0,0,255": "r", "0,0,255,255": "b", "0,0,0,0": "." })[data.slice(4 * at, 4 * at + 4).join()] ?? "?";
  return Array.from({ length: it.height }, (_, y) => Array.from({ length: it.width }, (_, x) => letter(y * it.width + x)).join(""));
});

/** `options` are those of Playwright's `newPage`, and whether to emulate a GPU for `webgl`, which is slow. */
export async function open(test, url, { webgl, ...options } = {}) {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  args.push(...(webgl ? ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] : ["--disable-gpu"]));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, ...options });
  const [errors, requests] = [[], []];
  page.setDefaultTimeout(60000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => requests.push(request.url()));
  test.after(async () => {
    await browser.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return { page, requests };
}
