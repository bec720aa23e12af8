// Small pictures that choose what they show. Only those in view are drawn and played.

import { isMirrored, keyOf, rangeOf, recall } from "./choice.js";
import { onTick } from "./clock.js";
import { element } from "./dom.js";
import { boxRound, drawFrame, extents, prepare, zoomToFit } from "./paint.js";

const LARGEST_ZOOM = 6;

/** @type {WeakMap<Element, () => void>} */
const painters = new WeakMap();
/** @type {Set<Element>} */
const inView = new Set();
const viewWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    inView[isIntersecting ? "add" : "delete"](target);
    if (isIntersecting) painters.get(target)?.();
  }
}, { rootMargin: "300px" });

let thumbnailTime = 0;
onTick((nanos) => {
  thumbnailTime += nanos;
  for (const it of inView) painters.get(it)?.();
});

/** Call it before the lists are made again. */
export function forgetThumbnails() {
  viewWatcher.disconnect();
  inView.clear();
}

/**
 * @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choice} choice
 * @param {[width: number, height: number]} room @param {import("./choice.js").Choose} choose
 * @param {() => number} [zoom] If it is not to fill the room.
 */
export function pickButton(sheet, choice, room, choose, zoom = () => thumbnailZoom(sheet, choice, room)) {
  const [canvas, key] = [element("canvas", { width: 1, height: 1 }), keyOf(sheet, choice)];
  const holder = element("span", { className: "thumbnail ground" }, canvas);
  holder.style.height = `${room[1]}px`;
  /** @type {(() => void) | undefined} */
  let paint;
  painters.set(holder, () => (paint ??= painter(sheet, choice, canvas, zoom()))());
  viewWatcher.observe(holder);
  const ariaCurrent = String(key === recall("show"));
  return element("button", { type: "button", className: "pick", tabIndex: -1, value: key, ariaCurrent, onclick: () => choose(choice) }, holder);
}

/** A roomy canvas would leave the art tiny. @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choice} choice */
function paintedBox(sheet, choice) {
  const { start, end } = rangeOf(sheet, choice);
  return boxRound(sheet.frames.slice(start, end + 1), (it) => (it.width && it.height ? extents(it).slice(1) : []));
}

/** @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choice} choice @param {[width: number, height: number]} room */
export const thumbnailZoom = (sheet, choice, room) => Math.min(zoomToFit(paintedBox(sheet, choice), ...room), LARGEST_ZOOM);

/** @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choice} choice @param {HTMLCanvasElement} canvas @param {number} zoom */
function painter(sheet, choice, canvas, zoom) {
  const [{ start }, box] = [rangeOf(sheet, choice), paintedBox(sheet, choice)];
  const context = prepare(canvas, box, zoom, isMirrored(sheet, choice));
  const steps = choice.animation === undefined ? undefined : sheet.timelineOf(choice.animation);
  return () => {
    const frame = steps?.frameOf(steps.stepAt(thumbnailTime)) ?? start;
    if (canvas.dataset.frame === String(frame)) return;
    canvas.dataset.frame = String(frame);
    context.clearRect(0, 0, box.width, box.height);
    drawFrame(context, sheet.images, sheet.frames[frame], box);
  };
}
