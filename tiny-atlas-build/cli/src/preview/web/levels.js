// The view of one level at a time, which can be panned, zoomed and pointed at.

import { recall, remember } from "./choice.js";
import { onTick } from "./clock.js";
import { contextOf, copyable, element, find, findAs, link, placed } from "./dom.js";
import { frameAt } from "./level-data.js";
import { describeFields, factsAt, markLevel } from "./level-facts.js";
import { levelPainter } from "./level-paint.js";

/** @typedef {import("./level-facts.js").Finding} Finding */

const [LEAST_LEVEL_ZOOM, MOST_LEVEL_ZOOM] = [1 / 1024, 32];
const [levelCanvas, levelChoice] = [findAs("#level", HTMLCanvasElement), findAs("#level-choice", HTMLSelectElement)];
const [showsObjects, showsGba] = ["#level-objects", "#level-gba"].map((it) => findAs(it, HTMLInputElement));

/** By each level's name: its hidden layers, and its middle and zoom unless it is fitted. @type {Map<string, {hidden: Set<string>, look?: {x: number, y: number, zoom: number}}>} */
const levelStates = new Map();
/** @type {{sheet: import("./sheet.js").Sheet, level: import("./level-data.js").LevelData, paint: ReturnType<typeof levelPainter>} | undefined} */
let opened;
/** Those that stop the build, and those that stop it for the Game Boy Advance. @type {[Finding[], Finding[]]} */
const levelFindings = [[], []];
let [levelTime, animatedFrames, isLevelInView] = [0, "", false];

function levelState() {
  const state = levelStates.get(opened?.level.name ?? "") ?? { hidden: new Set() };
  levelStates.set(opened?.level.name ?? "", state);
  return state;
}

/** Several layers may have one name. @param {number} layer */
const layerKey = (layer) => `${opened?.level.layers[layer].name} ${opened?.level.layers.slice(0, layer).filter((it) => it.name === opened?.level.layers[layer].name).length}`;
/** @param {string | undefined} level */
const faultsOf = (level) => [...levelFindings[0], ...(showsGba.checked ? levelFindings[1] : [])].filter((it) => it.level === level);

/** The level's point in the middle of the view, and the page's pixels to one of the level's. */
function levelLook() {
  const [width, height] = opened?.level.size ?? [1, 1];
  const fit = Math.min(levelCanvas.clientWidth / width, levelCanvas.clientHeight / height);
  return levelState().look ?? { x: width / 2, y: height / 2, zoom: fit < 1 ? Math.max(fit, LEAST_LEVEL_ZOOM) : Math.min(Math.floor(fit), MOST_LEVEL_ZOOM) };
}

function shownLayers() {
  const areShown = opened?.level.layers.map((_, at) => !levelState().hidden.has(layerKey(at))) ?? [];
  return (/** @type {number} */ layer) => areShown[layer];
}

function paintLevel() {
  if (!opened || !levelCanvas.clientWidth) return;
  [levelCanvas.width, levelCanvas.height] = [levelCanvas.clientWidth, levelCanvas.clientHeight].map((it) => Math.round(it * devicePixelRatio));
  const [look, context, isShown] = [levelLook(), contextOf(levelCanvas), shownLayers()];
  const zoom = look.zoom * devicePixelRatio;
  const camera = { x: Math.round(look.x * zoom - levelCanvas.width / 2) / zoom, y: Math.round(look.y * zoom - levelCanvas.height / 2) / zoom, zoom };
  opened.paint(context, camera, isShown, levelTime);
  markLevel(context, camera, showsObjects.checked ? opened.level.objects.filter((it) => isShown(it.layer)) : [], faultsOf(opened.level.name));
  levelCanvas.dataset.camera = [camera.x, camera.y, look.zoom].join(" ");
  find("#level-zoom").textContent = `${Number((100 * look.zoom).toPrecision(look.zoom < 1 ? 2 : 4))}%`;
}

/** @param {{x: number, y: number, zoom: number} | undefined} look */
function lookAt(look) {
  levelState().look = look;
  paintLevel();
}

/** Takes the next power of two, and keeps a point that is so far from the middle in its place. @param {number} way */
function zoomLevel(way, [right, down] = [0, 0]) {
  const { x, y, zoom } = levelLook();
  const power = way > 0 ? Math.floor(Math.log2(zoom)) + 1 : Math.ceil(Math.log2(zoom)) - 1;
  const next = Math.min(Math.max(2 ** power, LEAST_LEVEL_ZOOM), MOST_LEVEL_ZOOM);
  lookAt({ x: x + right / zoom - right / next, y: y + down / zoom - down / next, zoom: next });
}

/** @param {number} right @param {number} down */
function panLevel(right, down) {
  const { x, y, zoom } = levelLook();
  lookAt({ x: x + right / zoom, y: y + down / zoom, zoom });
}

/** Says what lies so far from the middle. @param {number[]} offset */
function readLevel([right, down]) {
  if (!opened) return;
  const look = levelLook();
  const [x, y] = [look.x + right / look.zoom, look.y + down / look.zoom];
  find("#level-facts").replaceChildren(element("li", {}, `At ${Math.floor(x)},${Math.floor(y)}`), ...factsAt(contextOf(levelCanvas), opened.level, shownLayers(), look.zoom, x, y));
}

function showLevelFaults() {
  for (const option of levelChoice.options) option.text = option.value + (faultsOf(option.value).length ? ` (${faultsOf(option.value).length} ⚠)` : "");
  find("#level-faults").replaceChildren(...faultsOf(opened?.level.name).map(({ text, area }) => element("li", {}, !area ? text : link(text, () => {
    lookAt({ x: area.x + area.width / 2, y: area.y + area.height / 2, zoom: Math.max(1, levelLook().zoom) });
    readLevel([0, 0]);
    levelCanvas.scrollIntoView({ block: "nearest" });
  }))));
  paintLevel();
}

/** @param {import("./sheet.js").Sheet} sheet */
function openLevel(sheet) {
  const level = sheet.drawn_levels.find((it) => it.name === levelChoice.value);
  if (!level) return;
  if (opened?.level !== level) opened = { sheet, level, paint: levelPainter(sheet, level) };
  find("#level-about").replaceChildren([level.size.join("×"), ...describeFields(level.fields)].join(", "), level.rust ? copyable(level.rust) : "");
  find("#level-layers").replaceChildren(...level.layers.map(({ name, parallax }, at) => {
    const box = placed(element("input", { type: "checkbox", checked: !levelState().hidden.has(layerKey(at)) }), `layer ${layerKey(at)}`);
    box.onchange = () => (levelState().hidden[box.checked ? "delete" : "add"](layerKey(at)), paintLevel());
    return element("label", {}, box, ` ${name}`, parallax.some((it) => it !== 1) ? element("small", {}, ` parallax ${parallax.map((it) => Number(it.toFixed(3)))}`) : "");
  }));
  showLevelFaults();
}

/** Returns how many there are. @param {import("./sheet.js").Sheet} sheet @param {import("./search.js").Found} found @param {Finding[]} findings */
export function showLevels(sheet, found, findings) {
  const names = sheet.drawn_levels.map((it) => it.name).filter(found.matches);
  if (!opened) showsGba.checked = sheet.drawn_levels.some((it) => it.is_for_gba);
  levelFindings[0] = findings;
  levelChoice.replaceChildren(...names.map((name) => element("option", { value: name }, name)));
  levelChoice.value = [recall("level"), opened?.level.name, findings.find((it) => it.level)?.level].find((it) => names.includes(it ?? "")) ?? names[0];
  find("#levels").hidden = names.length === 0;
  openLevel(sheet);
  return names.length;
}

/** @param {Finding[]} findings */
export function showGbaFaults(findings) {
  levelFindings[1] = findings.map((it) => ({ ...it, text: `On the Game Boy Advance: ${it.text}` }));
  showLevelFaults();
}

/** @param {MouseEvent} event @returns {[number, number]} */
const fromMiddle = ({ offsetX, offsetY }) => [offsetX - levelCanvas.clientWidth / 2, offsetY - levelCanvas.clientHeight / 2];

let lastPointer = [0, 0];
levelCanvas.onpointerdown = (event) => {
  levelCanvas.setPointerCapture(event.pointerId);
  lastPointer = [event.clientX, event.clientY];
  readLevel(fromMiddle(event));
};
levelCanvas.onpointermove = (event) => {
  if (!levelCanvas.hasPointerCapture(event.pointerId)) return readLevel(fromMiddle(event));
  panLevel(lastPointer[0] - event.clientX, lastPointer[1] - event.clientY);
  lastPointer = [event.clientX, event.clientY];
};
let wheelTravel = 0;
// Until it has been clicked, the wheel scrolls the page past it.
levelCanvas.addEventListener("wheel", (event) => {
  if (!event.ctrlKey && document.activeElement !== levelCanvas) return;
  event.preventDefault();
  wheelTravel += event.deltaY * (event.ctrlKey || event.deltaMode ? 20 : 1);
  if (Math.abs(wheelTravel) < 50) return;
  zoomLevel(-wheelTravel, fromMiddle(event));
  wheelTravel = 0;
}, { passive: false });
levelCanvas.onkeydown = (event) => {
  /** @type {Record<string, (() => void) | undefined>} */
  const actions = {
    ArrowLeft: () => panLevel(-32, 0), ArrowRight: () => panLevel(32, 0), ArrowUp: () => panLevel(0, -32), ArrowDown: () => panLevel(0, 32),
    "+": () => zoomLevel(1), "=": () => zoomLevel(1), "-": () => zoomLevel(-1), 0: () => lookAt(undefined),
  };
  if (!actions[event.key] || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  actions[event.key]?.();
  readLevel([0, 0]);
};
find("#level-in").onclick = () => zoomLevel(1);
find("#level-out").onclick = () => zoomLevel(-1);
find("#level-fit").onclick = () => lookAt(undefined);
showsObjects.onchange = paintLevel;
showsGba.addEventListener("change", showLevelFaults);
levelChoice.onchange = () => {
  remember("level", levelChoice.value);
  find("#level-facts").replaceChildren();
  if (opened) openLevel(opened.sheet);
};
new ResizeObserver(paintLevel).observe(levelCanvas);
new IntersectionObserver((entries) => entries.forEach((it) => (isLevelInView = it.isIntersecting))).observe(levelCanvas);
onTick((nanos) => {
  if (!opened || !isLevelInView) return;
  levelTime += nanos / 1e6;
  const before = animatedFrames;
  animatedFrames = opened.level.looks.filter((it) => it.steps.length > 1).map((it) => frameAt(it, levelTime)).join();
  if (animatedFrames !== before) paintLevel();
});
