// Serves files and opens a page in Chromium for one test, which fails if the page reports an error.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname } from "node:path";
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

/** `options` are those of Playwright's `newPage`, and whether to emulate a GPU for `webgl`, which is slow. */
export async function open(test, url, { webgl, ...options } = {}) {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  args.push(...(webgl ? ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"] : ["--disable-gpu"]));
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 }, ...options });
  const [errors, requests] = [[], []];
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
