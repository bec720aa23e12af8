// Plays the sheet that the page holds. Names reach the page only as text, never as markup.

/**
 * @typedef {{name: string | null, variant: string | null, page: number, x: number, y: number,
 *   width: number, height: number, local_x: number, local_y: number, rotated: boolean,
 *   canvas_width: number, canvas_height: number, duration_ms: number, events: string[]}} Frame
 * @typedef {{name: string, variant: string, width: number, height: number, start: number,
 *   end: number, direction: string, repeat: number, fps: number | null}} Anim
 * @typedef {{pages: string[], page_sizes: [number, number][], images: string[], module: string,
 *   summary: string, frames: Frame[], animations: Anim[]}} Sheet
 */

const CARD_PIXELS = 176;
const REST_BEFORE_REPLAY_MS = 1000;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

/** @type {Sheet} */
const sheet = JSON.parse(find("#data").textContent ?? "");
const images = sheet.images.map((src) => Object.assign(new Image(), { src }));

/** What draws each card at a given time, and the cards that are in view. */
const painters = /** @type {Map<Element, (ms: number) => void>} */ (new Map());
const visible = /** @type {Set<Element>} */ (new Set());
const observer = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) visible[isIntersecting ? "add" : "delete"](target);
}, { rootMargin: "400px" });

/** @param {string} tag @param {string} textContent */
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });

/** @param {string} tag @param {Record<string, string | number>} attributes */
function shape(tag, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  return node;
}

/** @param {HTMLCanvasElement} canvas @param {number} index @param {number} scale */
function draw(canvas, index, scale) {
  const context = canvas.getContext("2d");
  if (!context || canvas.dataset.frame === String(index)) return;
  canvas.dataset.frame = String(index);
  const frame = sheet.frames[index];
  context.reset();
  context.imageSmoothingEnabled = scale < 1;
  context.scale(scale, scale);
  context.translate(frame.local_x, frame.local_y);
  if (frame.rotated) context.transform(0, 1, -1, 0, frame.width, 0);
  const [width, height] = storedSize(frame);
  if (width && height) context.drawImage(images[frame.page], frame.x, frame.y, width, height, 0, 0, width, height);
}

/** @param {Frame} frame */
const storedSize = ({ width, height, rotated }) => (rotated ? [height, width] : [width, height]);

/**
 * @param {string} list @param {[string, string, string]} caption Its name, its Rust and its details.
 * @param {number} width @param {number} height @param {(ms: number) => number} frameAt
 */
function addCard(list, [name, rust, details], width, height, frameAt) {
  const fit = CARD_PIXELS / Math.max(width, height, 1);
  const scale = fit < 1 ? fit : Math.min(Math.floor(fit), 6);
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [width, height].map((side) => Math.max(1, Math.ceil(side * scale)));
  const [figure, caption] = [element("figure", ""), element("figcaption", "")];
  caption.append(element("strong", name), element("code", `${sheet.module}::${rust}`), element("small", details));
  figure.append(canvas, caption);
  find(list).append(figure);
  painters.set(figure, (ms) => draw(canvas, frameAt(ms), scale));
  observer.observe(figure);
}

/** The frame that an animation shows at a time. One that ends rests, then plays again. @param {Anim} anim */
function timeline({ start, end, direction, repeat, fps }) {
  const last = end - start;
  const turnsRound = direction.startsWith("pingpong") && last > 0;
  const period = turnsRound ? 2 * last : last + 1;
  /** @param {number} step */
  const frameOf = (step) => {
    const offset = Math.min(step % period, turnsRound ? period - (step % period) : last);
    return direction.endsWith("reverse") ? end - offset : start + offset;
  };
  const ends = /** @type {number[]} */ ([]);
  for (let step = 0; step < period; step++) {
    ends.push((ends.at(-1) ?? 0) + (fps ? 1000 / fps : sheet.frames[frameOf(step)].duration_ms));
  }
  const cycle = ends[period - 1];
  const lastStep = turnsRound ? repeat * last : repeat * period - 1;
  const length = Math.floor(lastStep / period) * cycle + ends[lastStep % period];
  return (/** @type {number} */ ms) => {
    const time = repeat ? ms % (length + REST_BEFORE_REPLAY_MS) : ms;
    return frameOf(repeat && time >= length ? lastStep : ends.findIndex((until) => time % cycle < until));
  };
}

/** @param {Frame} frame @param {number} index */
const rustOf = ({ variant }, index) => (variant ? `Frame::${variant}` : `FRAMES[${index}]`);

function addPages() {
  const pages = sheet.page_sizes.map(([width, height], page) => {
    const zoom = Math.max(1, Math.min(6, Math.floor(1100 / Math.max(width, height))));
    const svg = shape("svg", { viewBox: `0 0 ${width} ${height}`, width: width * zoom, role: "img", "aria-label": sheet.pages[page] });
    svg.append(shape("image", { href: sheet.images[page], width, height }));
    return find("#pages").appendChild(svg);
  });
  // Backward, so that of the frames that share a rectangle the first is on top.
  for (const [index, frame] of [...sheet.frames.entries()].reverse()) {
    const [width, height] = storedSize(frame);
    const outline = pages[frame.page].appendChild(shape("rect", { x: frame.x, y: frame.y, width, height }));
    outline.addEventListener("pointerenter", () => {
      find("#pointed").textContent = `${sheet.module}::${rustOf(frame, index)}: ${frame.width}×${frame.height} at ${frame.x},${frame.y}`;
    });
  }
}

document.title = find("h1").textContent = sheet.pages[0];
find("#summary").textContent = sheet.summary;
for (const anim of sheet.animations) {
  const count = anim.end - anim.start + 1;
  const passes = ["loops", "plays once"][anim.repeat] ?? `${anim.repeat} passes`;
  const details = `${anim.width}×${anim.height}, ${count} frame${count > 1 ? "s" : ""}, ${anim.direction}, ${passes}`;
  /** @type {((ms: number) => number) | undefined} */
  let frameAt;
  addCard("#animations", [anim.name, `Anim::${anim.variant}`, details], anim.width, anim.height, (ms) => (frameAt ??= timeline(anim))(ms));
}
sheet.frames.forEach((frame, index) => {
  const details = [`${frame.canvas_width}×${frame.canvas_height}`, `${frame.duration_ms} ms`, ...frame.events].join(", ");
  addCard("#frames", [frame.name ?? `frame ${index}`, rustOf(frame, index), details], frame.canvas_width, frame.canvas_height, () => index);
});
find("section").hidden = sheet.animations.length === 0;
addPages();

const filter = /** @type {HTMLInputElement} */ (find("#filter"));
filter.addEventListener("input", () => {
  for (const figure of document.querySelectorAll("figure")) {
    figure.hidden = !figure.textContent?.toLowerCase().includes(filter.value.toLowerCase());
  }
});
let [isPaused, elapsed, lastTick] = [false, 0, NaN];
find("#pause").addEventListener("click", () => {
  isPaused = !isPaused;
  find("#pause").textContent = isPaused ? "Play" : "Pause";
});

/** @param {number} now */
function tick(now) {
  if (!isPaused) elapsed += now - lastTick || 0;
  lastTick = now;
  for (const figure of visible) painters.get(figure)?.(elapsed);
  requestAnimationFrame(tick);
}
void Promise.all(images.map((image) => image.decode())).then(() => requestAnimationFrame(tick));
