// For each font: its characters, and a sample that can be typed over.

import { contextOf, copyable, counted, element, fillInBatches, find, placed, wrappable } from "./dom.js";
import { boxRound, drawFrame, prepare } from "./paint.js";
import { typesetter } from "./typesetting.js";

/**
 * @typedef {import("./sheet.js").Font} Font
 * @typedef {import("./typesetting.js").Letter} Letter
 */

const PANGRAM = "Five quacking zephyrs jolt my wax bed 0123456789";
/** About how tall a small font is shown. */
const SAMPLE_HEIGHT = 28;
const GLYPHS_AT_ONCE = 200;
const MISSING_COLOR = "#ff2d2d99";

/** What was typed, by the font's name. @type {Map<string, string>} */
const samples = new Map();
/** What sets each sample again. @type {WeakMap<Element, () => void>} */
const sampleSetters = new WeakMap();
const widthWatcher = new ResizeObserver((entries) => entries.forEach(({ target }) => sampleSetters.get(target)?.()));

/** @param {string} character */
const codePoint = (character) => `U+${(character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0")}`;

/** @param {Font} font */
const fontZoom = (font) => Math.max(1, Math.floor(SAMPLE_HEIGHT / Math.max(font.line_height, 7)));

/** Returns how many it shows. @param {import("./sheet.js").Sheet} sheet @param {import("./search.js").Found} found */
export function showFonts(sheet, found) {
  widthWatcher.disconnect();
  const blocks = sheet.fonts.flatMap((font, index) => {
    if (!found.matches(font.name)) return [];
    const about = element("small", {}, ` ${counted(font.glyphs.length, "glyph")}, in lines of ${font.line_height} px`);
    const title = element("h3", {}, ...wrappable(font.name), about);
    const rust = sheet.rust ? copyable(sheet.rust.fonts[index]) : "";
    const className = `font ${hasLightInk(sheet, font) ? "light-ink" : "dark-ink"}`;
    return element("div", { className }, title, rust, ...sample(sheet, font), characterList(sheet, font));
  });
  find("#fonts > div").replaceChildren(...blocks);
  find("#fonts").hidden = blocks.length === 0;
  return blocks.length;
}

/** @param {import("./sheet.js").Sheet} sheet @param {Font} font */
function sample(sheet, font) {
  const value = samples.get(font.name) ?? defaultSample(font);
  const input = placed(element("textarea", { value, rows: 2, ariaLabel: `Sample of ${font.name}`, spellcheck: false }), `sample ${font.name}`);
  const [canvas, missing] = [element("canvas", { ariaHidden: "true" }), element("p", { className: "missing", role: "status" })];
  const paper = element("div", { className: "scrolls paper" }, canvas);
  /** @type {ReturnType<typeof typesetter> | undefined} */
  let set;
  let width = Infinity;
  function setSample() {
    const { letters } = (set ??= typesetter(font))(input.value, width);
    drawLetters(canvas, sheet, font, letters);
    const lacking = [...new Set(letters.filter((it) => it.isMissing).map((it) => it.character))];
    missing.textContent = lacking.length ? `Missing: ${lacking.map((it) => `${it} (${codePoint(it)})`).join(", ")}` : "";
  }
  input.oninput = () => {
    samples.set(font.name, input.value);
    setSample();
  };
  sampleSetters.set(input, () => {
    width = Math.max(1, Math.floor(input.offsetWidth / fontZoom(font)) - 8);
    canvas.dataset.wrap = String(width);
    setSample();
  });
  widthWatcher.observe(input);
  setSample();
  return [input, paper, missing];
}

/** @param {Font} font */
function defaultSample({ glyphs }) {
  const characters = glyphs.map((it) => it.character).filter((it) => it >= " ");
  const covered = [PANGRAM, PANGRAM.toUpperCase(), PANGRAM.toLowerCase()].find((line) => [...line].every((it) => characters.includes(it)));
  return covered ?? characters.slice(0, 100).join("").trim();
}

/** It is filled when it is opened. @param {import("./sheet.js").Sheet} sheet @param {Font} font */
function characterList(sheet, font) {
  const list = element("ul", { className: "glyphs" });
  /** @param {import("./sheet.js").Glyph} glyph */
  function item(glyph) {
    const [canvas, { character }] = [element("canvas"), glyph];
    drawLetters(canvas, sheet, font, [{ character, glyph, x: 0, y: 0, isMissing: false }]);
    return element("li", { title: `${codePoint(character)}, which advances by ${glyph.advance}` }, element("span", { className: "paper" }, canvas), character);
  }
  const all = element("span", { className: "characters" }, font.glyphs.slice(0, GLYPHS_AT_ONCE).map((it) => it.character).join(""));
  const details = placed(element("details", {}, element("summary", {}, "Characters: ", all, font.glyphs.length > GLYPHS_AT_ONCE ? "…" : ""), list), `glyphs ${font.name}`);
  new MutationObserver(() => list.childElementCount || details.append(fillInBatches(list, font.glyphs, item, GLYPHS_AT_ONCE, `glyphs ${font.name}`))).observe(details, { attributes: true });
  return details;
}

/** @param {HTMLCanvasElement} canvas @param {import("./sheet.js").Sheet} sheet @param {Font} font @param {Letter[]} letters */
function drawLetters(canvas, sheet, font, letters) {
  /** @param {import("./sheet.js").Frame} frame @param {Letter} letter @returns {import("./sheet.js").Frame} */
  const moved = (frame, { x, y }) => ({ ...frame, pivot: [frame.pivot[0] - x, frame.pivot[1] - y] });
  const frames = letters.flatMap((it) => (it.glyph.frame === null ? [] : moved(sheet.frames[it.glyph.frame], it)));
  const blank = { ...sheet.frames[0], pivot: /** @type {[number, number]} */ ([0, 0]), local_x: 0, local_y: 0, width: 0, height: 0, canvas_height: font.line_height };
  const marks = letters.filter((it) => it.isMissing).map((it) => moved({ ...blank, canvas_width: Math.max(1, it.glyph.advance) }, it));
  const box = boxRound([...frames, ...marks]);
  const context = prepare(canvas, box, fontZoom(font));
  context.fillStyle = MISSING_COLOR;
  for (const { pivot, canvas_width } of marks) context.fillRect(-pivot[0] - box.x, -pivot[1] - box.y, canvas_width, font.line_height);
  for (const frame of frames) drawFrame(context, sheet.images, frame, box);
}

/** @type {WeakMap<Font, boolean>} */
const lightInks = new WeakMap();

/** @param {import("./sheet.js").Sheet} sheet @param {Font} font */
function hasLightInk(sheet, font) {
  if (lightInks.has(font)) return lightInks.get(font);
  const [canvas, some] = [element("canvas"), font.glyphs.filter((it) => !it.icon).slice(0, 40)];
  drawLetters(canvas, sheet, font, some.map((glyph, at) => ({ character: glyph.character, glyph, x: at * font.line_height, y: 0, isMissing: false })));
  const { data } = contextOf(canvas).getImageData(0, 0, canvas.width, canvas.height);
  let overGrey = 0;
  for (let at = 0; at < data.length; at += 4) overGrey += data[at + 3] * (0.3 * data[at] + 0.6 * data[at + 1] + 0.1 * data[at + 2] - 110);
  lightInks.set(font, overGrey > 0);
  return overGrey > 0;
}
