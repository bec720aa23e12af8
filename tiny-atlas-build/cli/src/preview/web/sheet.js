// The sheet that the page holds, and what follows from it.

import { loadImage } from "./dom.js";
import { timeline } from "./timeline.js";

/**
 * @typedef {{x: number, y: number, width: number, height: number}} Rect
 * @typedef {{name: string, bounds: Rect, center: Rect | null, pivot: [number, number] | null}} Slice
 * @typedef {Rect & {name: string | null, variant: string | null, page: number, local_x: number, local_y: number,
 *   rotated: boolean, canvas_width: number, canvas_height: number, duration_ms: number, pivot: [number, number],
 *   border: number[] | null, slices: Slice[], events: string[]}} Frame
 * @typedef {import("./timeline.js").Run & {name: string, variant: string, width: number, height: number,
 *   user_data: string | null}} Anim
 * @typedef {{name: string, actors: string[], states: string[], facings: string[]}} Cast
 * @typedef {{character: string, frame: number | null, advance: number, icon: boolean}} Glyph
 * @typedef {{name: string, columns: number, cells: number[]}} Grid
 * @typedef {{name: string, line_height: number, fallback: string | null, glyphs: Glyph[],
 *   kerning: [string, string, number][]}} Font
 * @typedef {{title: string, summary: string, is_art: boolean, warnings: string[], pages: string[], images: string[],
 *   page_sizes: [number, number][], frames: Frame[], animations: Anim[], casts?: Cast[], fonts?: Font[],
 *   grids?: Grid[], unfinished_casts: Cast[], drawn_levels: import("./level-data.js").LevelData[],
 *   frame_nanos: (number | null)[], roles: ([animation: number, isMirrored: boolean] | null)[][],
 *   rust: {frames: string[][], animations: string[], fonts: string[], casts: string[][],
 *   slices: Record<string, string>, events: Record<string, string>} | null}} Data
 * @typedef {Awaited<ReturnType<typeof loadSheet>>} Sheet
 */

/** @param {Data} data */
export async function loadSheet(data) {
  const { frames, animations, fonts = [], grids = [] } = data;
  const casts = [...(data.casts ?? []), ...data.unfinished_casts];
  const loading = Promise.all(data.images.map(loadImage));
  /** The frames that are only a font's. @type {Map<number, string>} */
  const glyphs = new Map();
  for (const font of fonts) {
    for (const { frame, character } of font.glyphs) {
      if (frame !== null && !frames[frame].name) glyphs.set(frame, `${font.name} “${character}”`);
    }
  }
  /** Those that are only the levels'. */
  const tiles = new Set(data.drawn_levels.flatMap((level) => level.looks.flatMap((look) => look.steps.map(([frame]) => frame))));
  for (const { start, end } of animations) for (let at = start; at <= end; at++) tiles.delete(at);
  for (const frame of tiles) if (frames[frame].name) tiles.delete(frame);
  const sliceNames = [...new Set(frames.flatMap((frame) => frame.slices.map((it) => it.name)))].sort();
  /** @param {number} frame */
  const animationsOf = (frame) => [...animations.keys()].filter((at) => animations[at].start <= frame && frame <= animations[at].end);
  /** @param {number} frame */
  function label(frame) {
    const known = frames[frame].name ?? glyphs.get(frame);
    const animation = known ? undefined : animations.find((it) => it.start <= frame && frame <= it.end);
    return known ?? (animation ? `${animation.name} #${frame - animation.start}` : `frame ${frame}`);
  }
  /** An animation's own rate overrides its frames' durations. @param {number} animation */
  const timelineOf = (animation) =>
    timeline(animations[animation], (frame) => data.frame_nanos[animation] ?? frames[frame].duration_ms * 1e6);
  const sharers = findSharers(frames);
  return { ...data, casts, fonts, grids, images: await loading, glyphs, tiles, sliceNames, sharers, animationsOf, label, timelineOf };
}

/** The part of its page that holds a frame's pixels. @param {Frame} frame */
export const storedRect = ({ x, y, width, height, rotated }) => (rotated ? { x, y, width: height, height: width } : { x, y, width, height });

/** For each frame, all those that have its rectangle, itself too. @param {Frame[]} frames */
function findSharers(frames) {
  /** @type {Map<string | number, number[]>} */
  const groups = new Map();
  return frames.map((frame, at) => {
    const { x, y, width, height } = storedRect(frame);
    const key = width && height ? `${frame.page} ${x} ${y} ${width} ${height}` : at;
    const group = groups.get(key) ?? [];
    group.push(at);
    groups.set(key, group);
    return group;
  });
}

/** A role's actor, state and any facing. @param {Cast} cast @param {number} role */
export function roleNames({ actors, states, facings }, role) {
  const row = Math.floor(role / Math.max(facings.length, 1));
  const facing = facings.length ? [facings[role % facings.length]] : [];
  return [actors[Math.floor(row / states.length)], states[row % states.length], ...facing];
}
