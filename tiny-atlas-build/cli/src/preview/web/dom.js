// Making elements. Names reach the page only as text, never as markup.

/**
 * @template {Element} T
 * @param {string} selector @param {new () => T} type
 */
export function findAs(selector, type) {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page lacks ${selector}`);
  return found;
}

/** @param {string} selector */
export const find = (selector) => findAs(selector, HTMLElement);

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {NoInfer<Partial<HTMLElementTagNameMap[Tag]>>} properties @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function element(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

/** @param {string} tag @param {Record<string, string | number>} attributes @param {(Node | string)[]} children */
export function shape(tag, attributes, ...children) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [key, value] of Object.entries(attributes)) node.setAttribute(key, String(value));
  node.append(...children);
  return node;
}

/** A name that may wrap between its words, and nowhere else. @param {string} name */
export const wrappable = (name) => name.split(/(?<=::|[/_(])|(?=\.[a-z])/).flatMap((word) => [word, element("wbr")]);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @param {string} text @param {() => void} onclick */
export const link = (text, onclick) => element("button", { type: "button", className: "link", onclick }, ...wrappable(text));

/** Rust, with a button that copies it. @param {string} rust @param {number} [tabIndex] */
export function copyable(rust, tabIndex = 0) {
  const code = element("code", { title: rust }, ...wrappable(rust));
  const button = element("button", { type: "button", tabIndex, ariaLabel: `Copy ${rust}`, onclick: () => copy(code) }, "Copy");
  return element("div", { className: "rust" }, code, button);
}

let saying = 0;

/** @param {HTMLElement} code */
async function copy(code) {
  const said = find("#said");
  try {
    await navigator.clipboard.writeText(code.title);
    said.textContent = `Copied ${code.title}`;
  } catch {
    getSelection()?.selectAllChildren(code);
    said.textContent = "The browser refused to copy. The text is selected instead.";
  }
  clearTimeout(saying);
  saying = setTimeout(() => (said.textContent = ""), 2500);
}

/** How many items of each list have been shown, by the list's name. @type {Map<string, number>} */
const listLengths = new Map();

/** Has the lists start short again. */
export const forgetLengths = () => listLengths.clear();

/**
 * Fills `list` a batch at a time, since thousands of elements would take seconds. One that has a `name` is as long as
 * it last was. Returns the button that adds the next batch, which hides itself at the end.
 * @template T
 * @param {Element} list @param {T[]} items @param {(item: T) => Node} make @param {number} batch @param {string} [name]
 */
export function fillInBatches(list, items, make, batch, name) {
  const more = element("button", { type: "button", className: "more" });
  let done = 0;
  /** @param {number} count */
  function add(count) {
    for (const item of items.slice(done, (done += count))) list.append(make(item));
    if (name) listLengths.set(name, done);
    more.hidden = done >= items.length;
    more.textContent = more.hidden ? "" : `Show more (${(items.length - done).toLocaleString("en")} left)`;
  }
  more.onclick = () => {
    const [last, hadFocus] = [list.lastElementChild, document.activeElement === more];
    add(batch);
    const next = last?.nextElementSibling;
    const first = next instanceof HTMLButtonElement ? next : next?.querySelector("button");
    if (hadFocus) first?.focus({ preventScroll: true });
  };
  list.replaceChildren();
  add(listLengths.get(name ?? "") ?? batch);
  return more;
}

/** Gives an element a name by which it is known again once it has been made anew. @template {HTMLElement} T @param {T} node @param {string} name */
export function placed(node, name) {
  node.dataset.place = name;
  return node;
}

/** A box that scrolls by itself. @param {string} name @param {(Node | string)[]} children */
export const scroller = (name, ...children) => placed(element("div", { className: "scrolls" }, ...children), name);

/** @param {HTMLCanvasElement} canvas @param {CanvasRenderingContext2DSettings} [settings] */
export const contextOf = (canvas, settings) => /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", settings));

/** @param {string} src @returns {Promise<HTMLImageElement>} */
export function loadImage(src) {
  const image = Object.assign(new Image(), { src });
  return new Promise((resolve) => (image.onload = image.onerror = () => resolve(image)));
}

/** Lets the arrow keys move among the `.pick`s in `group`, which Tab then passes as one. @param {HTMLElement} group */
export function moveByArrows(group) {
  const picks = () => [...group.querySelectorAll("button")].filter((it) => it.matches(".pick"));
  group.addEventListener("focusin", ({ target }) => {
    if (target instanceof Element && target.matches(".pick")) for (const it of picks()) it.tabIndex = it === target ? 0 : -1;
  });
  group.addEventListener("keydown", (event) => {
    const all = picks();
    const at = all.findIndex((it) => it === event.target);
    if (at < 0 || event.altKey || event.metaKey) return;
    const here = all[at].getBoundingClientRect();
    // A table may have gaps, so what is above or below is found by its place.
    const inColumn = [...all.keys()].filter((it) => Math.abs(all[it].getBoundingClientRect().left - here.left) < 2);
    const [up, down] = [-1, 1].map((way) => (inColumn[inColumn.indexOf(at) + way] ?? at) - at);
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: up, ArrowDown: down, Home: -at, End: all.length - 1 - at };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    all[at + move]?.focus();
  });
}
