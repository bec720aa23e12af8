// A sample line for each font, set as the runtime sets it, which can be typed over.

import { copyable, counted, element, find, wrappable } from "./dom.js";
import { boxRound, drawFrame, prepare } from "./paint.js";

const PANGRAM = "Five quacking zephyrs jolt my wax bed 0123456789";
/** About how tall a small font is shown. */
const SAMPLE_HEIGHT = 28;

/** What was typed, by the font's name. @type {Map<string, string>} */
const samples = new Map();

/** Returns how many it shows. @param {import("./sheet.js").Sheet} sheet @param {import("./search.js").Found} found */
export function showFonts(sheet, found) {
  const blocks = sheet.fonts.flatMap((font, index) => {
    if (!found.matches(font.name)) return [];
    const value = samples.get(font.name) ?? defaultSample(font);
    const input = element("input", { value, ariaLabel: `Sample of ${font.name}`, spellcheck: false });
    const canvas = element("canvas", { ariaHidden: "true" });
    input.oninput = () => {
      samples.set(font.name, input.value);
      drawLine(canvas, sheet, font, input.value);
    };
    drawLine(canvas, sheet, font, value);
    const about = element("small", {}, ` ${counted(font.glyphs.length, "glyph")}, in lines of ${font.line_height} px`);
    const title = element("h3", {}, ...wrappable(font.name), about);
    const rust = sheet.rust ? copyable(sheet.rust.fonts[index]) : "";
    return element("div", { className: "font" }, title, rust, input, element("div", { className: "scrolls ground" }, canvas));
  });
  find("#fonts > div").replaceChildren(...blocks);
  find("#fonts").hidden = blocks.length === 0;
  return blocks.length;
}

/** @param {import("./sheet.js").Font} font */
function defaultSample({ glyphs }) {
  const characters = glyphs.map((it) => it.character).filter((it) => it >= " ");
  const covered = [PANGRAM, PANGRAM.toUpperCase(), PANGRAM.toLowerCase()].find((line) => [...line].every((it) => characters.includes(it)));
  return covered ?? characters.slice(0, 100).join("").trim();
}

/** @param {HTMLCanvasElement} canvas @param {import("./sheet.js").Sheet} sheet @param {import("./sheet.js").Font} font @param {string} text */
function drawLine(canvas, sheet, font, text) {
  const glyphs = new Map(font.glyphs.map((it) => [it.character, it]));
  const kerning = new Map(font.kerning.filter(([first]) => text.includes(first) || first === font.fallback).map(([first, second, amount]) => [first + second, amount]));
  /** Each glyph's frame, with its pivot moved to the line's start. @type {import("./sheet.js").Frame[]} */
  const placed = [];
  let [pen, previous] = [0, ""];
  for (const character of text) {
    const glyph = glyphs.get(character) ?? glyphs.get(font.fallback ?? "");
    if (!glyph) continue;
    pen += kerning.get(previous + glyph.character) ?? 0;
    const frame = glyph.frame === null ? undefined : sheet.frames[glyph.frame];
    if (frame) placed.push({ ...frame, pivot: [frame.pivot[0] - pen, frame.pivot[1]] });
    [pen, previous] = [pen + glyph.advance, glyph.character];
  }
  const box = boxRound(placed);
  const context = prepare(canvas, box, Math.max(1, Math.floor(SAMPLE_HEIGHT / Math.max(font.line_height, 7))));
  for (const frame of placed) drawFrame(context, sheet.images, frame, box);
}
