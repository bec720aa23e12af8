// Drawing frames as a game does: each with its pivot at the origin.

import { contextOf } from "./dom.js";
import { storedRect } from "./sheet.js";

/**
 * @typedef {import("./sheet.js").Frame} Frame
 * @typedef {import("./sheet.js").Rect} Rect
 */

/** A frame's canvas, and its pixels, which may reach beyond that. @param {Frame} frame @returns {Rect[]} */
export const extents = ({ local_x: x, local_y: y, width, height, canvas_width, canvas_height }) =>
  [{ x: 0, y: 0, width: canvas_width, height: canvas_height }, { x, y, width, height }];

/** The box, from the pivot, round the `parts` of all the frames. @param {Frame[]} frames @param {(frame: Frame) => Rect[]} parts */
export function boxRound(frames, parts = extents) {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const frame of frames) {
    for (const part of parts(frame)) {
      const [x, y] = [part.x - frame.pivot[0], part.y - frame.pivot[1]];
      [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + part.width), Math.max(bottom, y + part.height)];
    }
  }
  if (left > right) return { x: 0, y: 0, width: 1, height: 1 };
  return { x: left, y: top, width: Math.max(1, Math.ceil(right - left)), height: Math.max(1, Math.ceil(bottom - top)) };
}

/** Where in `box` a frame's canvas starts, on a whole pixel. @param {Frame} frame @param {Rect} box */
export const cornerIn = ({ pivot }, box) => [Math.round(-pivot[0] - box.x), Math.round(-pivot[1] - box.y)];

/** The largest zoom at which `box` fits. Above 1 it is whole, so that pixels stay even. @param {Rect} box @param {number} width @param {number} height */
export function zoomToFit(box, width, height) {
  const fit = Math.min(width / box.width, height / box.height);
  return fit < 1 ? fit : Math.floor(fit);
}

/** No browser is sure to give a larger canvas. */
const LONGEST_SIDE = 8192;

/**
 * Clears `canvas` and sizes it to show `box` at `zoom`. The browser enlarges it, without blur.
 * @param {HTMLCanvasElement} canvas @param {Rect} box @param {number} zoom
 */
export function prepare(canvas, box, zoom, isFlipped = false) {
  const scale = Math.min(1, zoom * devicePixelRatio, LONGEST_SIDE / Math.max(box.width, box.height));
  [canvas.width, canvas.height] = [box.width, box.height].map((side) => Math.max(1, Math.round(side * scale)));
  Object.assign(canvas.style, { width: `${box.width * zoom}px`, height: `${box.height * zoom}px` });
  canvas.classList.toggle("sharp", zoom >= 1);
  const context = contextOf(canvas);
  Object.assign(context, { imageSmoothingEnabled: scale < 1, imageSmoothingQuality: "high" });
  context.setTransform(isFlipped ? -scale : scale, 0, 0, scale, isFlipped ? canvas.width : 0, 0);
  return context;
}

/** @param {CanvasRenderingContext2D} context @param {HTMLImageElement[]} images @param {Frame} frame @param {Rect} box */
export function drawFrame(context, images, frame, box) {
  const [{ x, y, width, height }, [left, top]] = [storedRect(frame), cornerIn(frame, box)];
  if (!width || !height || !images[frame.page].naturalWidth) return;
  context.save();
  context.translate(left + frame.local_x, top + frame.local_y);
  if (frame.rotated) context.transform(0, 1, -1, 0, frame.width, 0);
  context.drawImage(images[frame.page], x, y, width, height, 0, 0, width, height);
  context.restore();
}

/** Draws a frame with the top left of its canvas at `x`, `y`. @param {CanvasRenderingContext2D} context @param {HTMLImageElement[]} images @param {Frame} frame @param {number} x @param {number} y */
export const drawCanvasAt = (context, images, frame, x, y) => drawFrame(context, images, { ...frame, pivot: [-x, -y] }, { x: 0, y: 0, width: 0, height: 0 });
