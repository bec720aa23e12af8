// What is chosen. It is kept by name in the address, so outlives Back, a reload and new art.

import { roleNames } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Sheet} Sheet
 * @typedef {{frame: number, animation?: undefined, role?: undefined}
 *   | {animation: number, role?: [cast: number, role: number], frame?: undefined}} Choice
 * @typedef {(choice: Choice) => void} Choose
 */

/** @param {Sheet} sheet @param {Choice} choice */
export function keyOf(sheet, { frame, animation, role }) {
  if (role) return `role:${[sheet.casts[role[0]].name, ...roleNames(sheet.casts[role[0]], role[1])].join(":")}`;
  return frame === undefined ? `animation:${sheet.animations[animation].name}` : `frame:${sheet.label(frame)}`;
}

/** What has that key, if anything does. @param {Sheet} sheet @param {string} key @returns {Choice | undefined} */
export function choiceOf(sheet, key) {
  /** @type {Record<string, (() => Choice[]) | undefined>} */
  const kinds = {
    frame: () => sheet.frames.map((_, frame) => ({ frame })),
    animation: () => sheet.animations.map((_, animation) => ({ animation })),
    role: () => sheet.roles.flatMap((roles, cast) => roles.flatMap((it, role) => (it ? /** @type {Choice} */ ({ animation: it[0], role: [cast, role] }) : []))),
  };
  return (Object.hasOwn(kinds, key.split(":")[0]) ? kinds[key.split(":")[0]] : undefined)?.().find((it) => keyOf(sheet, it) === key);
}

/** @param {Sheet} sheet @returns {Choice | undefined} */
export function firstChoice({ animations, frames, tiles }) {
  const frame = frames.findIndex((_, at) => !tiles.has(at));
  return animations.length ? { animation: 0 } : frame < 0 ? undefined : { frame };
}

/** @param {Sheet} sheet @param {Choice} choice */
export const isMirrored = (sheet, { role }) => role !== undefined && sheet.roles[role[0]][role[1]]?.[1] === true;

/** The first and last frame that it shows. @param {Sheet} sheet @param {Choice} choice */
export const rangeOf = (sheet, { frame, animation }) => (frame === undefined ? sheet.animations[animation] : { start: frame, end: frame });

const address = new URLSearchParams(location.hash.slice(1));

/** @param {string} name */
export const recall = (name) => address.get(name) ?? "";

/** @param {string} name @param {string} value */
export function remember(name, value) {
  if (value) address.set(name, value);
  else address.delete(name);
  try {
    history.replaceState(null, "", `#${address}`);
  } catch {
    // Browsers limit how often. The next call makes up for it.
  }
}
