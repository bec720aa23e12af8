// What is drawn over a frame in the viewer: its canvas, borders, slices and pivot.

import { shape } from "./dom.js";
import { cornerIn, extents } from "./paint.js";

/** All that the marks cover. @param {import("./sheet.js").Frame} frame */
export const markedExtents = (frame) =>
  [...extents(frame), ...frame.slices.map((it) => it.bounds), { x: Math.floor(frame.pivot[0]), y: Math.floor(frame.pivot[1]), width: 0, height: 0 }];

/** The same on every frame, and far round the colour wheel from the sheet's other slices. @param {import("./sheet.js").Sheet} sheet @param {string} name */
export const sliceColor = (sheet, name) => `hsl(${(185 + 137.5 * sheet.sliceNames.indexOf(name)) % 360} 100% 68%)`;

/**
 * @param {import("./sheet.js").Sheet} sheet @param {import("./sheet.js").Frame} frame @param {import("./sheet.js").Rect} box
 * @param {number} zoom @param {boolean} isFlipped
 */
export function marksOf(sheet, frame, box, zoom, isFlipped) {
  const [left, top] = cornerIn(frame, box);
  /** From the frame's canvas to the screen. @param {number} x @param {number} y */
  const place = (x, y) => [(isFlipped ? box.width - left - x : left + x) * zoom, (top + y) * zoom];
  /** @param {import("./sheet.js").Rect} rect */
  const round = ({ x, y, width, height }) => `M${place(x, y)}L${place(x + width, y)} ${place(x + width, y + height)} ${place(x, y + height)}z`;
  /** The four lines that cut `outer` into nine. @param {import("./sheet.js").Rect} outer @param {import("./sheet.js").Rect} middle From its corner. */
  const cuts = ({ x, y, width, height }, middle) =>
    round({ x: x + middle.x, y, width: middle.width, height }) + round({ x, y: y + middle.y, width, height: middle.height });
  /** @param {number} x @param {number} y */
  const cross = (x, y) => `M${place(x, y)}m-7 0h14m-7 -7v14`;
  const [whole] = extents(frame);
  const marks = [shape("path", { class: "canvas", d: round(whole), stroke: "#fff9", "stroke-width": 1, "stroke-dasharray": "3 3" })];
  if (frame.border) {
    const [x, y, right, bottom] = frame.border;
    const d = cuts(whole, { x, y, width: whole.width - x - right, height: whole.height - y - bottom });
    marks.push(shape("path", { class: "borders", d, stroke: "#8dff6b" }));
  }
  for (const { name, bounds, center, pivot } of frame.slices) {
    const d = round(bounds) + (center ? cuts(bounds, center) : "") + (pivot ? cross(bounds.x + pivot[0], bounds.y + pivot[1]) : "");
    const [x, y] = place(bounds.x + (isFlipped ? bounds.width : 0), bounds.y);
    marks.push(shape("path", { class: "slice", d, stroke: sliceColor(sheet, name) }), shape("text", { x, y: y - 4, fill: sliceColor(sheet, name) }, name));
  }
  return [...marks, shape("path", { class: "pivot", d: cross(...frame.pivot), stroke: "#ffe14d", "stroke-width": 2 })];
}
