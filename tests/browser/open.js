// Opens a page in Chromium for one test, which fails if the page reports an error.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";

export const out = process.env.OUT;

export async function open(test, url) {
  const args = ["--disable-background-networking", "--disable-component-update", "--disable-quic"];
  const browser = await chromium.launch({ executablePath: process.env.CHROMIUM, args });
  const page = await browser.newPage({ viewport: { width: 1200, height: 900 } });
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
