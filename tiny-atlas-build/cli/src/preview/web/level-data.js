// A level as the page holds it.

/**
 * @typedef {[look: number, x: number, y: number, flips: number, pass: number]} Piece
 * @typedef {Record<string, unknown>} Fields
 * @typedef {{size: [number, number], filled: import("./sheet.js").Rect, is_backward: [boolean, boolean],
 *   entries: {tile: number | null, pieces: Piece[]}[], indices: string}} Cells
 * @typedef {{name: string, offset: [number, number], parallax: [number, number], repeats: [boolean, boolean],
 *   cells: Cells | null, placed: Piece[]}} LevelLayer
 * @typedef {{kind: string, name: string, layer: number, rect: import("./sheet.js").Rect, position: [number, number],
 *   rotation: number, shape: string, points: [number, number][], fields: Fields}} LevelObject
 * @typedef {{size: [number, number], steps: [frame: number, milliseconds: number][]}} Look
 * @typedef {{name: string, rust: string | null, size: [number, number], background: number[] | null, fields: Fields,
 *   backdrop: {frame: number, rect: import("./sheet.js").Rect, repeats: boolean} | null, is_for_gba: boolean, looks: Look[],
 *   tiles: {class: string, value: number, fields: Fields}[], layers: LevelLayer[], objects: LevelObject[]}} LevelData
 * @typedef {{x: number, y: number, zoom: number}} LevelCamera The level's point at the top left, and the screen's pixels to one of its.
 */

/** @type {WeakMap<Cells, Uint16Array>} */
const decodedIndices = new WeakMap();

/** For each cell of those that are `filled`, row by row, the index of its entry. @param {Cells} cells */
export function indicesOf(cells) {
  let indices = decodedIndices.get(cells);
  if (!indices) {
    const text = atob(cells.indices);
    indices = new Uint16Array(text.length / 2).map((_, at) => text.charCodeAt(2 * at) | (text.charCodeAt(2 * at + 1) << 8));
    decodedIndices.set(cells, indices);
  }
  return indices;
}

/** The cell of a layer at a point of the level, unless that is empty. @param {LevelLayer} layer @param {number} x @param {number} y */
export function cellAt({ cells, offset }, x, y) {
  if (!cells) return undefined;
  const [column, row] = [x, y].map((it, axis) => Math.floor((it - offset[axis]) / cells.size[axis]));
  const [across, down] = [column - cells.filled.x, row - cells.filled.y];
  const index = across >= 0 && across < cells.filled.width ? indicesOf(cells)[down * cells.filled.width + across] : 0;
  return index ? { column, row, entry: cells.entries[index] } : undefined;
}

/** The frame that a look is on after so many milliseconds. If its last step has none, it stays on that. @param {Look} look @param {number} time */
export function frameAt({ steps }, time) {
  const [last, lastLength] = steps[steps.length - 1];
  let left = lastLength ? time % steps.reduce((sum, it) => sum + it[1], 0) : time;
  return steps.find(([, length]) => (left -= length) < 0)?.[0] ?? last;
}

/** Its outline, in the level. @param {LevelObject} object @param {number} zoom */
export function outlineOf({ shape, points, rect: { x, y, width, height }, position, rotation }, zoom) {
  const [path, turned] = [new Path2D(), new Path2D()];
  if (points.length) for (const point of points) path.lineTo(...point);
  else if (shape === "point" || !(width || height)) path.arc(x, y, 5 / zoom, 0, 7);
  else if (shape === "ellipse") path.ellipse(x + width / 2, y + height / 2, width / 2, height / 2, 0, 0, 7);
  else path.rect(x, y, width, height);
  if (shape === "polygon") path.closePath();
  // Points are turned already.
  if (points.length) return path;
  turned.addPath(path, new DOMMatrix().translate(...position).rotate(rotation).translate(-position[0], -position[1]));
  return turned;
}
