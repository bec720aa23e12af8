// What the viewer says of its animation and of the frame that it is on.

import { describeAnimation } from "./cards.js";
import { isMirrored } from "./choice.js";
import { copyable, element, fillInBatches, find, link, wrappable } from "./dom.js";
import { sliceColor } from "./marks.js";
import { pageName, revealOnPage } from "./pages.js";

/** @typedef {[term: string | Node, ...details: (Node | string)[]]} Fact */

const LINKS_AT_ONCE = 30;

/** @param {number} nanos */
const milliseconds = (nanos) => `${Number((nanos / 1e6).toFixed(1))} ms`;

/** A row that says what it did before stays, with any button in it. @param {string} list @param {Fact[]} facts @param {boolean} isNew */
function state(list, facts, isNew) {
  const rows = facts.flatMap(([term, ...details]) => [element("dt", {}, term), element("dd", {}, ...details)]);
  const old = [...find(list).children];
  if (isNew || old.length !== rows.length) find(list).replaceChildren(...rows);
  else rows.forEach((row, at) => row.isEqualNode(old[at]) || old[at].replaceWith(row));
}

/** @param {string} text @param {string | undefined} rust */
const mark = (text, rust) => [element("span", {}, text), rust ? copyable(rust) : ""];

/** @param {number[]} items @param {(item: number) => Node} make */
function links(items, make) {
  const list = element("span");
  return items.length ? [list, fillInBatches(list, items, make, LINKS_AT_ONCE)] : [];
}

/** @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choice} choice @param {number} length In nanoseconds. */
export function stateAnimation(sheet, choice, length) {
  const { animation, role } = choice;
  if (animation === undefined) return state("#animation-facts", [], true);
  const rust = [role && sheet.rust?.casts[role[0]]?.[role[1]], sheet.rust?.animations[animation]];
  /** @type {Fact[]} */
  const facts = [
    ["Animation", ...wrappable(sheet.animations[animation].name), isMirrored(sheet, choice) ? ", mirrored" : ""],
    ["Rust", ...rust.map((it) => (it ? copyable(it) : ""))],
    ["Plays", `${describeAnimation(sheet.animations[animation])}, ${milliseconds(length)}`],
    ["User data", sheet.animations[animation].user_data ?? ""],
  ];
  state("#animation-facts", facts.filter(([, ...details]) => details.some(Boolean)), true);
}

/**
 * What says the facts of one of the frames from `start` to `end`. Each has the rows that any of them needs, so
 * that nothing moves as they play.
 * @param {import("./sheet.js").Sheet} sheet @param {{start: number, end: number}} range @param {import("./choice.js").Choose} choose
 */
export function frameFacts(sheet, { start, end }, choose) {
  const all = Array.from({ length: end - start + 1 }, (_, at) => start + at);
  const namesIn = (/** @type {(frame: import("./sheet.js").Frame) => string[]} */ of) => [...new Set(all.flatMap((it) => of(sheet.frames[it])))].sort();
  const [slices, events] = [namesIn((it) => it.slices.map(({ name }) => name)), namesIn((it) => it.events)];
  const ways = all.reduce((most, it) => Math.max(most, sheet.rust?.frames[it].length ?? 0), 0);
  const [hasBorders, hasSharers] = [all.some((it) => sheet.frames[it].border), all.some((it) => sheet.sharers[it].length > 1)];
  const isShown = sheet.animationsOf(start).length > 0;
  let isNew = true;
  /** @param {number} index @param {number} nanos How long it shows. */
  return (index, nanos) => {
    const frame = sheet.frames[index];
    const place = `${frame.width}×${frame.height} at ${frame.x},${frame.y} on ${pageName(sheet, frame.page)}`;
    /** @param {string} name @returns {Fact} */
    function sliceFact(name) {
      const [swatch, it] = [element("i", { className: "swatch" }), frame.slices.find((it) => it.name === name)?.bounds];
      swatch.style.background = sliceColor(sheet, name);
      return [element("span", { title: name }, swatch, name), ...mark(it ? `${it.width}×${it.height} at ${it.x},${it.y}` : "not on this frame", sheet.rust?.slices[name])];
    }
    /** @param {boolean} isNeeded @param {Fact} fact */
    const when = (isNeeded, fact) => (isNeeded ? [fact] : []);
    find("#now").replaceChildren(element("strong", {}, milliseconds(nanos)), ` ${[sheet.label(index), ...frame.events].join(" · ")}`);
    state("#frame-facts", [
      ...slices.map(sliceFact),
      ...events.flatMap((name) => when(true, [name, ...mark(frame.events.includes(name) ? "an event here" : "not on this frame", sheet.rust?.events[name])])),
      ["Frame", sheet.label(index)],
      ...Array.from({ length: ways }, (_, at) => when(true, [at ? "" : "Rust", ...(sheet.rust?.frames[index].slice(at, at + 1) ?? []).map((it) => copyable(it))])).flat(),
      ["Canvas", `${frame.canvas_width}×${frame.canvas_height}, with its pivot at ${frame.pivot.map((it) => Number(it.toFixed(3)))}`],
      ["Stored", ...(frame.width && frame.height ? [link(place, () => revealOnPage(frame.page)), frame.rotated ? "rotated" : "upright"] : ["nowhere: it is empty"])],
      ...when(isShown, ["Shown in", ...links(sheet.animationsOf(index), (animation) => link(sheet.animations[animation].name, () => choose({ animation })))]),
      ...when(hasBorders, ["Borders", frame.border?.map((it, side) => `${["left", "top", "right", "bottom"][side]} ${it}`).join(", ") ?? "none"]),
      ...when(hasSharers, ["Same pixels", ...links(sheet.sharers[index].filter((it) => it !== index), (other) => link(sheet.label(other), () => choose({ frame: other })))]),
    ], isNew);
    isNew = false;
  };
}
