// The sheet's pages, on which a frame can be found and chosen.

import { counted, element, find, scroller, shape, wrappable } from "./dom.js";
import { storedRect } from "./sheet.js";

/** Small pages are enlarged to about this. */
const PAGE_PIXELS = 800;
/** More would hide the art, and be slow to paint. */
const MOST_OUTLINES = 1500;

/** @typedef {"outlines" | "shade" | "hovered" | "current"} Layer */

/** @param {import("./sheet.js").Sheet} sheet @param {number} page */
export const pageName = (sheet, page) => `page ${page + 1} of ${sheet.pages.length}`;

/** @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choose} choose */
export function showPages(sheet, choose) {
  const figures = sheet.page_sizes.map(([width, height], page) => {
    const own = [...sheet.frames.keys()].filter((at) => sheet.frames[at].page === page);
    const zoom = Math.max(1, Math.min(6, Math.floor(PAGE_PIXELS / Math.max(width, height))));
    const layers = ["shade", "outlines", "hovered", "current"].map((it) => shape("svg", { viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" }, shape("path", { class: it })));
    const image = Object.assign(sheet.images[page], { alt: pageName(sheet, page), className: zoom > 1 ? "sharp" : "" });
    const holder = element("div", { className: "page ground" }, image, ...layers);
    holder.style.width = `${width * zoom}px`;
    /** @param {MouseEvent} event */
    function framesUnder({ clientX, clientY }) {
      const box = holder.getBoundingClientRect();
      const [x, y] = [((clientX - box.x) * width) / box.width, ((clientY - box.y) * height) / box.height];
      return own.filter((at) => {
        const it = storedRect(sheet.frames[at]);
        return x >= it.x && y >= it.y && x < it.x + it.width && y < it.y + it.height;
      });
    }
    holder.onpointermove = holder.onpointerdown = (event) => point(sheet, framesUnder(event));
    holder.onpointerleave = () => outline(sheet, "hovered", []);
    holder.onclick = (event) => framesUnder(event).slice(0, 1).forEach((frame) => choose({ frame }));
    const file = sheet.is_art ? [] : [sheet.pages[page]];
    const caption = [...file, pageName(sheet, page), `${width}×${height}`, counted(own.length, "frame")].join(", ");
    return element("figure", {}, element("figcaption", {}, ...wrappable(caption)), scroller(`page ${page}`, holder));
  });
  find("#pages").replaceChildren(...figures);
}

/** @param {import("./sheet.js").Sheet} sheet @param {number[]} frames */
function point(sheet, frames) {
  outline(sheet, "hovered", frames);
  if (frames.length === 0) return;
  const { x, y, width, height } = sheet.frames[frames[0]];
  const text = `${frames.map(sheet.label).join(", ")}: ${width}×${height} at ${x},${y}`;
  if (find("#pointed").textContent !== text) find("#pointed").textContent = text;
}

/** One path for each page, since an element for each frame would be slow. @param {import("./sheet.js").Sheet} sheet @param {Layer} layer @param {number[]} frames */
export function outline(sheet, layer, frames) {
  const texts = sheet.page_sizes.map(([width, height]) => (layer === "shade" && frames.length ? `M0 0h${width}v${height}H0z` : ""));
  const rectangles = new Set(frames.map((it) => sheet.sharers[it]));
  for (const [first] of layer === "shade" || rectangles.size <= MOST_OUTLINES ? rectangles : []) {
    const { x, y, width, height } = storedRect(sheet.frames[first]);
    texts[sheet.frames[first].page] += `M${x} ${y}h${width}v${height}h${-width}z`;
  }
  document.querySelectorAll(`#pages .${layer}`).forEach((path, page) => path.getAttribute("d") === texts[page] || path.setAttribute("d", texts[page]));
}

/** After a search, only the pages with matches show, and all else on those is shaded. @param {import("./sheet.js").Sheet} sheet @param {import("./search.js").Found} found */
export function markFound(sheet, { isAll, frames }) {
  const pages = new Set(frames.map((it) => sheet.frames[it].page));
  outline(sheet, "outlines", isAll ? [...sheet.frames.keys()] : frames);
  outline(sheet, "shade", isAll ? [] : frames);
  find("#pages").classList.toggle("searched", !isAll);
  find("#pages").querySelectorAll("figure").forEach((it, page) => (it.hidden = !isAll && !pages.has(page)));
  find("#sheet").hidden = !isAll && pages.size === 0;
}

/** Scrolls to the frame that is outlined as the current one. @param {number} page */
export function revealOnPage(page) {
  find("#sheet").hidden = find("#pages").querySelectorAll("figure")[page].hidden = false;
  document.querySelectorAll("#pages .current")[page].scrollIntoView({ block: "center", inline: "center" });
}
