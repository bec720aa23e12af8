// Each image that a grid cuts, with its cells numbered over it.

import { contextOf, counted, element, fillInBatches, find, scroller, shape, wrappable } from "./dom.js";
import { drawCanvasAt } from "./paint.js";

/** @typedef {{name: string, image: string | HTMLCanvasElement, size: [number, number], cells: number[][]}} Cut */

const CUTS_AT_ONCE = 12;
/** An image is enlarged until its cells have room for their numbers. */
const LEAST_CELL_PIXELS = 36;
/** And shrunk toward this, as far as they keep that room. */
const CUT_PIXELS = 720;
/** Past so many cells, only the first of each row has its number. */
const MOST_NUMBERS = 1200;

/**
 * Returns how many it shows. A sheet that was packed earlier has only its grids, which are put together again.
 * @param {Cut[]} cuts @param {import("./sheet.js").Sheet | undefined} sheet @param {(name: string) => boolean} matches
 */
export function showCuts(cuts, sheet, matches) {
  const all = cuts.length || !sheet ? cuts.map((cut) => ({ name: cut.name, get: () => cut })) : sheet.grids.map((grid) => ({ name: grid.name, get: () => joined(sheet, grid) }));
  const [shown, list] = [all.filter((it) => matches(it.name)), find("#cuts > div")];
  const more = fillInBatches(list, shown, (it) => cutFigure(it.get()), CUTS_AT_ONCE, "cuts");
  list.nextElementSibling?.remove();
  list.after(more);
  find("#cuts").hidden = shown.length === 0;
  return shown.length;
}

/** @param {import("./sheet.js").Sheet} sheet @param {import("./sheet.js").Grid} grid @returns {Cut} */
function joined(sheet, { name, columns, cells }) {
  const { canvas_width: width, canvas_height: height } = sheet.frames[cells[0]];
  const image = element("canvas", { width: columns * width, height: (cells.length / columns) * height });
  const places = cells.map((_, at) => [(at % columns) * width, Math.floor(at / columns) * height, width, height]);
  places.forEach(([x, y], at) => drawCanvasAt(contextOf(image), sheet.images, sheet.frames[cells[at]], x, y));
  return { name, image, size: [image.width, image.height], cells: places };
}

/** @param {Cut} cut */
function cutFigure({ name, image, size: [width, height], cells }) {
  const [left, top, cellWidth, cellHeight] = cells[0] ?? [0, 0, width, height];
  const needed = LEAST_CELL_PIXELS / Math.min(cellWidth, cellHeight);
  const zoom = needed > 1 ? Math.ceil(needed) : Math.max(needed, Math.min(CUT_PIXELS / width, width < CUT_PIXELS / 2 ? 2 : 1));
  const d = cells.map(([x, y, across, down]) => `M${x * zoom} ${y * zoom}h${across * zoom}v${down * zoom}h${-across * zoom}z`).join("");
  const numbers = cells.flatMap(([x, y], at) => (cells.length > MOST_NUMBERS && x > left ? [] : shape("text", { x: x * zoom + 2, y: y * zoom + 10 }, String(at))));
  const picture = typeof image === "string" ? element("img", { src: image, alt: name }) : image;
  picture.classList.toggle("sharp", zoom >= 1);
  const holder = element("div", { className: "cut ground" }, picture, shape("svg", { "aria-hidden": "true" }, shape("path", { d }), ...numbers));
  Object.assign(holder.style, { width: `${width * zoom}px`, height: `${height * zoom}px` });
  const columns = cells.filter(([, y]) => y === top).length;
  const about = cells.length ? `${counted(columns, "column")} and ${counted(cells.length / columns, "row")} of ${cellWidth}×${cellHeight}` : "its grid does not fit it";
  return element("figure", {}, element("figcaption", {}, element("strong", {}, ...wrappable(name)), ` ${width}×${height}: ${about}`), scroller(`cut ${name}`, holder));
}
