// Drawing the part of a level that is in view, with each layer in its own place.

import { contextOf, element } from "./dom.js";
import { frameAt, indicesOf } from "./level-data.js";
import { drawCanvasAt } from "./paint.js";

/**
 * @typedef {import("./level-data.js").Cells} Cells
 * @typedef {import("./level-data.js").LevelCamera} LevelCamera
 */

/** With more cells in view than this, each pixel of the screen looks up its cell, and tiles stand still. */
const MOST_CELLS_DRAWN = 12000;
const MOST_REPEATS = 4000;
const MINIATURES_ACROSS = 256;

/** @param {import("./sheet.js").Sheet} sheet @param {import("./level-data.js").LevelData} level */
export function levelPainter(sheet, level) {
  /** @type {Map<number, HTMLCanvasElement>} */
  const pictures = new Map();
  /** @type {Map<Cells, {side: number, pixels: Uint32Array}>} */
  const miniatures = new Map();
  const scratch = element("canvas");

  /** A frame's whole canvas. @param {number} index @param {number} flips */
  function pictureOf(index, flips) {
    let picture = pictures.get(4 * index + flips);
    if (picture) return picture;
    const frame = sheet.frames[index];
    picture = element("canvas", { width: Math.max(1, frame.canvas_width), height: Math.max(1, frame.canvas_height) });
    contextOf(picture).setTransform(flips & 1 ? -1 : 1, 0, 0, flips & 2 ? -1 : 1, flips & 1 ? picture.width : 0, flips & 2 ? picture.height : 0);
    drawCanvasAt(contextOf(picture), sheet.images, frame, 0, 0);
    pictures.set(4 * index + flips, picture);
    return picture;
  }

  /**
   * Its edges are on whole pixels, so that neighbours meet.
   * @param {CanvasRenderingContext2D} context @param {LevelCamera} camera @param {HTMLCanvasElement} picture
   * @param {number} x @param {number} y @param {number[]} size
   */
  function stamp(context, { x: cameraX, y: cameraY, zoom }, picture, x, y, [width, height]) {
    const [left, top] = [Math.round((x - cameraX) * zoom), Math.round((y - cameraY) * zoom)];
    const [right, bottom] = [Math.round((x + width - cameraX) * zoom), Math.round((y + height - cameraY) * zoom)];
    if (right > 0 && bottom > 0 && left < context.canvas.width && top < context.canvas.height) context.drawImage(picture, left, top, right - left, bottom - top);
  }

  /**
   * Draws a picture, and again and again along each axis on which it `repeats`.
   * @param {CanvasRenderingContext2D} context @param {LevelCamera} camera @param {HTMLCanvasElement} picture
   * @param {number[]} corner @param {number[]} size @param {boolean[]} repeats
   */
  function stampRepeated(context, camera, picture, corner, size, repeats) {
    const [xs, ys] = corner.map((start, axis) => {
      if (!repeats[axis]) return [start];
      const [near, room] = axis ? [camera.y, context.canvas.height] : [camera.x, context.canvas.width];
      const [first, end] = [Math.max(near, 0), Math.min(near + room / camera.zoom, level.size[axis])].map((it) => (it - start) / size[axis]);
      return Array.from({ length: Math.ceil(end) - Math.floor(first) }, (_, at) => start + (Math.floor(first) + at) * size[axis]);
    });
    for (const y of ys.slice(0, MOST_REPEATS / xs.length + 1)) for (const x of xs) stamp(context, camera, picture, x, y, size);
  }

  /** `camera` is from the layer's corner. @param {CanvasRenderingContext2D} context @param {LevelCamera} camera @param {Cells} cells @param {number[]} frames */
  function drawCells(context, camera, cells, frames) {
    const [{ size, filled, entries }, pieces] = [cells, cells.entries.flatMap((it) => it.pieces)];
    const [columns, rows] = [0, 1].map((axis) => {
      const [near, room, first, count] = axis ? [camera.y, context.canvas.height, filled.y, filled.height] : [camera.x, context.canvas.width, filled.x, filled.width];
      // A piece may reach beyond its cell.
      const [before, after] = pieces.reduce(([before, after], it) => [Math.max(before, -it[1 + axis]), Math.max(after, it[1 + axis] + level.looks[it[0]].size[axis] - size[axis])], [0, 0]);
      const [start, end] = [Math.max(first, Math.floor((near - after) / size[axis])), Math.min(first + count, Math.ceil((near + room / camera.zoom + before) / size[axis]))];
      return Array.from({ length: end - start }, (_, at) => (cells.is_backward[axis] ? end - 1 - at : start + at));
    });
    if (columns.length * rows.length > MOST_CELLS_DRAWN) return drawFromAfar(context, camera, cells);
    const [indices, passes] = [indicesOf(cells), pieces.reduce((most, it) => Math.max(most, it[4] + 1), 0)];
    for (let pass = 0; pass < passes; pass++) {
      for (const row of rows) {
        for (const column of columns) {
          for (const [look, x, y, flips, own] of entries[indices[(row - filled.y) * filled.width + column - filled.x]].pieces) {
            if (own === pass) stamp(context, camera, pictureOf(frames[look], flips), column * size[0] + x, row * size[1] + y, level.looks[look].size);
          }
        }
      }
    }
  }

  /** Each entry as a square of so many pixels a `side`. @param {Cells} cells @param {number} side */
  function miniaturesOf(cells, side) {
    if (miniatures.get(cells)?.side !== side) {
      const canvas = element("canvas", { width: MINIATURES_ACROSS * side, height: Math.ceil(cells.entries.length / MINIATURES_ACROSS) * side });
      const context = Object.assign(contextOf(canvas, { willReadFrequently: true }), { imageSmoothingQuality: "high" });
      cells.entries.forEach(({ pieces }, at) => {
        const [left, top] = [(at % MINIATURES_ACROSS) * side, Math.floor(at / MINIATURES_ACROSS) * side];
        for (const [look, x, y, flips] of pieces) context.drawImage(pictureOf(level.looks[look].steps[0][0], flips), -x, -y, ...cells.size, left, top, side, side);
      });
      miniatures.set(cells, { side, pixels: new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer) });
    }
    return miniatures.get(cells)?.pixels ?? new Uint32Array();
  }

  /** @param {CanvasRenderingContext2D} context @param {LevelCamera} camera @param {Cells} cells */
  function drawFromAfar(context, camera, cells) {
    const [{ width, height }, { filled, size }] = [context.canvas, cells];
    const side = Math.min(16, Math.ceil(size[0] * camera.zoom));
    const [pixels, indices, image] = [miniaturesOf(cells, side), indicesOf(cells), new ImageData(width, height)];
    const screen = new Uint32Array(image.data.buffer);
    /** For each pixel along an axis, which of the miniatures' pixels it is from the first filled cell. @param {number} length @param {number} near @param {number} axis @param {number} first */
    const along = (length, near, axis, first) => new Int32Array(length).map((_, at) => Math.floor(((near + (at + 0.5) / camera.zoom) / size[axis] - first) * side));
    const [xs, ys] = [along(width, camera.x, 0, filled.x), along(height, camera.y, 1, filled.y)];
    for (let y = 0; y < height; y++) {
      if (ys[y] < 0 || ys[y] >= filled.height * side) continue;
      const [rowStart, down] = [Math.floor(ys[y] / side) * filled.width, ys[y] % side];
      for (let x = 0; x < width; x++) {
        if (xs[x] < 0 || xs[x] >= filled.width * side) continue;
        const index = indices[rowStart + ((xs[x] / side) | 0)];
        screen[y * width + x] = pixels[((((index / MINIATURES_ACROSS) | 0) * side + down) * MINIATURES_ACROSS + (index % MINIATURES_ACROSS)) * side + (xs[x] % side)];
      }
    }
    contextOf(Object.assign(scratch, { width, height })).putImageData(image, 0, 0);
    context.drawImage(scratch, 0, 0);
  }

  /** @param {CanvasRenderingContext2D} context @param {LevelCamera} camera @param {(layer: number) => boolean} isShown @param {number} time In milliseconds. */
  return (context, camera, isShown, time) => {
    const frames = level.looks.map((it) => frameAt(it, time));
    const whole = [-camera.x, -camera.y, ...level.size].map((it) => Math.round(it * camera.zoom));
    context.imageSmoothingEnabled = false;
    context.fillStyle = level.background ? `rgb(${level.background.slice(0, 3).join(" ")} / ${level.background[3] / 255})` : "#0003";
    context.fillRect(whole[0], whole[1], whole[2], whole[3]);
    if (level.backdrop) {
      const { frame, rect, repeats } = level.backdrop;
      context.save();
      context.clip(new Path2D(`M${whole[0]} ${whole[1]}h${whole[2]}v${whole[3]}h${-whole[2]}z`));
      stampRepeated(context, camera, pictureOf(frame, 0), [rect.x, rect.y], [rect.width, rect.height], [repeats, repeats]);
      context.restore();
    }
    for (const { offset, cells, placed, repeats } of level.layers.filter((_, at) => isShown(at))) {
      if (cells) drawCells(context, { ...camera, x: camera.x - offset[0], y: camera.y - offset[1] }, cells, frames);
      for (const [look, x, y, flips] of placed) stampRepeated(context, camera, pictureOf(frames[look], flips), [offset[0] + x, offset[1] + y], level.looks[look].size, repeats);
    }
  };
}
