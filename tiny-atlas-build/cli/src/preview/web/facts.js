// What the viewer says of its animation and of the frame that it is on.

import { describeAnimation } from "./cards.js";
import { isMirrored } from "./choice.js";
import { copyable, element, fillInBatches, find, link, wrappable } from "./dom.js";
import { pageName, revealOnPage } from "./pages.js";

/** @typedef {[term: string, ...details: (Node | string)[]]} Fact */

const LINKS_AT_ONCE = 30;

/** @param {number} nanos */
const milliseconds = (nanos) => `${Number((nanos / 1e6).toFixed(1))} ms`;

/** Those without details are left out. @param {string} list @param {Fact[]} facts */
function state(list, facts) {
  const known = facts.filter(([, ...details]) => details.some(Boolean));
  find(list).replaceChildren(...known.flatMap(([term, ...details]) => [element("dt", {}, term), element("dd", {}, ...details)]));
}

/** @param {string} text @param {string | undefined} rust */
const mark = (text, rust) => [element("div", {}, text), rust ? copyable(rust) : ""];

/** @param {number[]} items @param {(item: number) => Node} make */
function links(items, make) {
  const list = element("span");
  return items.length ? [list, fillInBatches(list, items, make, LINKS_AT_ONCE)] : [];
}

/** @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choice} choice @param {number} length In nanoseconds. */
export function stateAnimation(sheet, choice, length) {
  const { animation, role } = choice;
  if (animation === undefined) return state("#animation-facts", []);
  const rust = [role && sheet.rust?.casts[role[0]][role[1]], sheet.rust?.animations[animation]];
  state("#animation-facts", [
    ["Animation", ...wrappable(sheet.animations[animation].name), isMirrored(sheet, choice) ? ", mirrored" : ""],
    ["Rust", ...rust.map((it) => (it ? copyable(it) : ""))],
    ["Plays", `${describeAnimation(sheet.animations[animation])}, ${milliseconds(length)}`],
    ["User data", sheet.animations[animation].user_data ?? ""],
  ]);
}

/**
 * @param {import("./sheet.js").Sheet} sheet @param {number} index @param {number} nanos How long it shows.
 * @param {import("./choice.js").Choose} choose
 */
export function stateFrame(sheet, index, nanos, choose) {
  const frame = sheet.frames[index];
  const place = `${frame.width}×${frame.height} at ${frame.x},${frame.y} on ${pageName(sheet, frame.page)}`;
  const slices = frame.slices.flatMap(({ name, bounds: it }) => mark(`${name}: ${it.width}×${it.height} at ${it.x},${it.y}`, sheet.rust?.slices[name]));
  find("#now").replaceChildren(element("strong", {}, milliseconds(nanos)), ` ${[sheet.label(index), ...frame.events].join(" · ")}`);
  state("#frame-facts", [
    ["Frame", ...wrappable(sheet.label(index))],
    ["Rust", ...(sheet.rust?.frames[index] ?? []).map((it) => copyable(it))],
    ["Events", ...frame.events.flatMap((name) => mark(name, sheet.rust?.events[name]))],
    ["Canvas", `${frame.canvas_width}×${frame.canvas_height}, with its pivot at ${frame.pivot.map((it) => Number(it.toFixed(3)))}`],
    ["Stored", ...(frame.width && frame.height ? [link(place, () => revealOnPage(frame.page)), frame.rotated ? "rotated" : "upright"] : ["nowhere: it is empty"])],
    ["Shown in", ...links(sheet.animationsOf(index), (animation) => link(sheet.animations[animation].name, () => choose({ animation })))],
    ["Borders", frame.border?.map((it, side) => `${["left", "top", "right", "bottom"][side]} ${it}`).join(", ") ?? ""],
    ["Slices", ...slices],
    ["Same pixels", ...links(sheet.sharers[index].filter((it) => it !== index), (other) => link(sheet.label(other), () => choose({ frame: other })))],
  ]);
}
