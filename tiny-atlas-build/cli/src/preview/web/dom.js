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

/**
 * Fills `list` a batch at a time, since thousands of elements would take seconds.
 * Returns the button that adds the next batch, which hides itself at the end.
 * @template T
 * @param {Element} list @param {T[]} items @param {(item: T) => Node} make @param {number} batch
 * @param {number} [first] How many to start with.
 */
export function fillInBatches(list, items, make, batch, first = batch) {
  const more = element("button", { type: "button", className: "more", onclick: () => add(batch) });
  let done = 0;
  /** @param {number} count */
  function add(count) {
    for (const item of items.slice(done, (done += count))) list.append(make(item));
    more.hidden = done >= items.length;
    more.textContent = more.hidden ? "" : `Show more (${(items.length - done).toLocaleString("en")} left)`;
  }
  list.replaceChildren();
  add(first);
  return more;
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
    const top = all[0].getBoundingClientRect().top;
    const columns = all.findIndex((it) => it.getBoundingClientRect().top > top + 1) >>> 0;
    /** @type {Record<string, number | undefined>} */
    const moves = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -at, End: all.length - 1 - at };
    const move = moves[event.key];
    if (move === undefined) return;
    event.preventDefault();
    all[at + move]?.focus();
  });
}
