// What is drawn over a level, and what is said of a point of it.

import { element } from "./dom.js";
import { cellAt, outlineOf } from "./level-data.js";

/** @typedef {{text: string, level: string | null, area: import("./sheet.js").Rect | null}} Finding */

const OBJECT_COLOR = "#5df2ff";
const FAULT_COLOR = "#ff2d2d";
/** More would hide the level, and be slow. */
const MOST_LABELS = 150;

/**
 * Outlines the objects, and numbers each fault in its place.
 * @param {CanvasRenderingContext2D} context @param {import("./level-data.js").LevelCamera} camera
 * @param {import("./level-data.js").LevelObject[]} objects @param {Finding[]} faults
 */
export function markLevel(context, { x: left, y: top, zoom }, objects, faults) {
  const [{ width, height }, unit, outlines] = [context.canvas, devicePixelRatio, new Path2D()];
  const near = objects.filter(({ rect: it, rotation }) =>
    rotation || (it.x + it.width > left - 8 && it.y + it.height > top - 8 && it.x < left + 8 + width / zoom && it.y < top + 8 + height / zoom));
  const toScreen = new DOMMatrix().scale(zoom).translate(-left, -top);
  for (const object of near) outlines.addPath(outlineOf(object, zoom / unit), toScreen);
  /** @param {Path2D} path @param {string} color @param {number} thickness */
  function stroke(path, color, thickness) {
    Object.assign(context, { strokeStyle: "#000a", lineWidth: (thickness + 2) * unit }).stroke(path);
    Object.assign(context, { strokeStyle: color, lineWidth: thickness * unit }).stroke(path);
  }
  /** @param {string} text @param {string} color @param {number} x @param {number} y */
  function label(text, color, x, y) {
    Object.assign(context, { font: `${11 * unit}px system-ui`, strokeStyle: "#000", lineWidth: 3 * unit, lineJoin: "round" }).strokeText(text, x, y);
    Object.assign(context, { fillStyle: color }).fillText(text, x, y);
  }
  stroke(outlines, OBJECT_COLOR, 1);
  const named = near.filter((it) => it.kind !== "Unnamed");
  for (const { kind, rect, position, rotation } of named.length > MOST_LABELS ? [] : named) {
    const [x, y] = rotation ? position : [rect.x, rect.y];
    label(kind, OBJECT_COLOR, (x - left) * zoom - 4 * unit, (y - top) * zoom - 8 * unit);
  }
  faults.forEach(({ area }, at) => {
    if (!area) return;
    const [x, y, across, down] = [(area.x - left) * zoom - 9 * unit, (area.y - top) * zoom - 9 * unit, area.width * zoom + 18 * unit, area.height * zoom + 18 * unit];
    stroke(new Path2D(`M${x} ${y}h${across}v${down}h${-across}z`), FAULT_COLOR, 3);
    label(String(at + 1), "#fff", x + across + 4 * unit, y + down);
  });
}

/** @param {import("./level-data.js").Fields} fields */
export const describeFields = (fields) => Object.entries(fields).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);

/**
 * A line for each object and each tile at a point, the highest first.
 * @param {CanvasRenderingContext2D} context @param {import("./level-data.js").LevelData} level
 * @param {(layer: number) => boolean} isShown @param {number} zoom @param {number} x @param {number} y
 */
export function factsAt(context, level, isShown, zoom, x, y) {
  /** @param {string} title @param {string[]} details */
  const line = (title, details) => element("li", {}, element("strong", {}, title), ` ${details.filter(Boolean).join(", ")}`);
  /** @param {import("./level-data.js").LevelObject} object */
  function isUnder(object) {
    const [{ rect }, slack] = [object, 6 / zoom];
    if (!object.rotation && (x < rect.x - slack || y < rect.y - slack || x > rect.x + rect.width + slack || y > rect.y + rect.height + slack)) return false;
    const outline = outlineOf(object, zoom);
    return Object.assign(context, { lineWidth: slack }).isPointInStroke(outline, x, y) || (object.shape !== "path" && context.isPointInPath(outline, x, y));
  }
  const objects = level.objects.filter((it) => isShown(it.layer) && isUnder(it)).map(({ kind, name, rect, position, fields }) =>
    line(kind, [name === kind ? "" : name, `${rect.width || rect.height ? `${rect.width}×${rect.height} ` : ""}at ${position}`, ...describeFields(fields)]));
  const tiles = level.layers.flatMap((layer, at) => {
    const cell = isShown(at) ? cellAt(layer, x, y) : undefined;
    if (!cell) return [];
    const tile = level.tiles[cell.entry.tile ?? -1];
    return line(layer.name, [`cell ${cell.column},${cell.row}`, ...(tile ? [tile.class, `value ${tile.value}`, ...describeFields(tile.fields)] : [])]);
  });
  return [...objects.reverse(), ...tiles.reverse()];
}
