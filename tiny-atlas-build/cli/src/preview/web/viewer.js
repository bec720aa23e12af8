// The large view of what is chosen, and its controls.

import { isMirrored, rangeOf } from "./choice.js";
import { onTick, setPlaying } from "./clock.js";
import { find, findAs, wrappable } from "./dom.js";
import { frameFacts, stateAnimation } from "./facts.js";
import { markedExtents, marksOf } from "./marks.js";
import { outline } from "./pages.js";
import { boxRound, drawFrame, prepare, zoomToFit } from "./paint.js";
import { roleNames } from "./sheet.js";
import { timeline } from "./timeline.js";

/** The stage's padding on both sides, which has room for a slice's name. */
const STAGE_MARGIN = 33;
/** The steps that the onion skin shows, from the current one, and their colours. @type {[number, string][]} */
const SKINS = [[-1, "#ff4d4d"], [1, "#3d8bff"]];

const [stage, picture] = [find("#stage"), findAs("#subject canvas", HTMLCanvasElement)];
const [scrub, onion, showsMarks] = ["#scrub", "#onion", "#marks"].map((it) => findAs(it, HTMLInputElement));
const zoomChoice = findAs("#zoom", HTMLSelectElement);

/**
 * @type {{sheet: import("./sheet.js").Sheet, stateFrame: ReturnType<typeof frameFacts>, steps: import("./timeline.js").Timeline,
 *   box: import("./sheet.js").Rect, content: import("./sheet.js").Rect, isFlipped: boolean} | undefined}
 */
let viewed;
let [viewerTime, shownStep, shownZoom, fitZoom, isPressed] = [0, 0, 1, 1, false];

/**
 * @param {import("./sheet.js").Sheet} sheet @param {import("./choice.js").Choice} choice
 * @param {import("./choice.js").Choose} choose @param {boolean} keepsStep Whether it is the same in new art.
 */
export function view(sheet, choice, choose, keepsStep) {
  const [{ start, end }, { animation, role }] = [rangeOf(sheet, choice), choice];
  const still = () => timeline({ start, end, direction: "forward", repeat: 0 }, (frame) => sheet.frames[frame].duration_ms * 1e6);
  const steps = animation === undefined ? still() : sheet.timelineOf(animation);
  const frames = sheet.frames.slice(start, end + 1);
  const [box, content] = [boxRound(frames, markedExtents), boxRound(frames, (it) => markedExtents(it).slice(it.border ? 0 : 1))];
  viewed = { sheet, stateFrame: frameFacts(sheet, { start, end }, choose), steps, box, content, isFlipped: isMirrored(sheet, choice) };
  const name = animation === undefined ? sheet.label(start) : sheet.animations[animation].name;
  find("#chosen").replaceChildren(...wrappable(role ? roleNames(sheet.casts[role[0]], role[1]).join(", ") : name));
  find("#transport").hidden = onion.disabled = animation === undefined;
  scrub.max = String(steps.steps - 1);
  stateAnimation(sheet, choice, steps.length);
  goTo(keepsStep ? Math.min(shownStep, steps.steps - 1) : 0);
  if (!keepsStep || !Number(zoomChoice.value)) showZoom();
}

/** @param {number} step */
function goTo(step) {
  viewerTime = viewed?.steps.startOf(step) ?? 0;
  showStep(step);
}

/** @param {number} step */
function showStep(step) {
  if (!viewed) return;
  const { sheet, steps, stateFrame } = viewed;
  const frame = steps.frameOf(step);
  shownStep = step;
  Object.assign(scrub, { value: step, ariaValueText: `${step + 1} of ${steps.steps}: ${sheet.label(frame)}` });
  picture.dataset.frame = String(frame);
  stateFrame(frame, steps.nanosOf(frame));
  outline(sheet, "current", [frame]);
  paintStage();
}

function paintStage() {
  if (!viewed) return;
  const { sheet, steps, box, content, isFlipped } = viewed;
  // To fit is to show all the pixels and marks. Clear canvas may be cut off.
  stage.style.overflow = Number(zoomChoice.value) ? "auto" : "hidden";
  fitZoom = zoomToFit(content, Math.max(1, stage.offsetWidth - STAGE_MARGIN), Math.max(1, stage.offsetHeight - STAGE_MARGIN));
  shownZoom = Number(zoomChoice.value) || fitZoom;
  const context = prepare(picture, box, shownZoom, isFlipped);
  for (const [offset, color] of onion.checked && steps.steps > 1 ? SKINS : []) {
    const step = steps.loops ? (shownStep + offset + steps.steps) % steps.steps : shownStep + offset;
    if (step < 0 || step >= steps.steps) continue;
    const skin = prepare(document.createElement("canvas"), box, shownZoom);
    drawFrame(skin, sheet.images, sheet.frames[steps.frameOf(step)], box);
    Object.assign(skin, { globalCompositeOperation: "source-atop", globalAlpha: 0.7, fillStyle: color }).fillRect(0, 0, box.width, box.height);
    context.globalAlpha = 0.5;
    context.drawImage(skin.canvas, 0, 0, box.width, box.height);
  }
  const frame = sheet.frames[steps.frameOf(shownStep)];
  context.globalAlpha = 1;
  drawFrame(context, sheet.images, frame, box);
  findAs("#subject svg", SVGElement).replaceChildren(...(showsMarks.checked ? marksOf(sheet, frame, box, shownZoom, isFlipped) : []));
}

/** @param {number} offset */
function stepBy(offset) {
  const count = viewed?.steps.steps ?? 1;
  setPlaying(false);
  goTo((shownStep + offset + count) % count);
}

/** Takes the next zoom up or down from the one that shows. The one that fits is among them. @param {1 | -1} way */
export function zoomBy(way) {
  const zooms = [...zoomChoice.options].map((it) => Number(it.value) || fitZoom).sort((a, b) => (a - b) * way);
  const next = zooms.find((it) => (it - shownZoom) * way > 0) ?? shownZoom;
  zoomChoice.value = next === fitZoom ? "fit" : String(next);
  showZoom();
}

function showZoom() {
  paintStage();
  if (!viewed) return;
  const { box, content, isFlipped } = viewed;
  const [x, y] = [content.x - box.x + content.width / 2, content.y - box.y + content.height / 2];
  const scroll = (/** @type {number} */ middle, /** @type {number} */ room) => middle * shownZoom + (STAGE_MARGIN - room) / 2;
  stage.scrollTo(scroll(isFlipped ? box.width - x : x, stage.clientWidth), scroll(y, stage.clientHeight));
}

find("#back").onclick = () => stepBy(-1);
find("#forward").onclick = () => stepBy(1);
scrub.oninput = () => stepBy(scrub.valueAsNumber - shownStep);
onion.onchange = showsMarks.onchange = paintStage;
zoomChoice.onchange = showZoom;
find("#frame-facts").addEventListener("focusin", ({ target }) => target instanceof Element && target.matches(":focus-visible") && setPlaying(false));
// A button that is replaced while it is pressed gets no click.
find("#frame-facts").onpointerdown = () => (isPressed = true);
for (const type of ["pointerup", "pointercancel", "blur"]) addEventListener(type, () => (isPressed = false));
addEventListener("resize", showZoom);
onTick((nanos) => {
  if (!viewed || isPressed) return;
  viewerTime += nanos;
  const step = viewed.steps.stepAt(viewerTime);
  if (step !== shownStep) showStep(step);
});
