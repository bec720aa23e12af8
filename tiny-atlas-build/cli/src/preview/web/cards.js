// The lists of animations and frames.

import { copyable, counted, element, fillInBatches, find, moveByArrows, wrappable } from "./dom.js";
import { pickButton } from "./thumbnails.js";

const CARDS_AT_ONCE = 40;

/** Unless there is a search, the frames come last on the page, so can grow as it is scrolled. */
const endWatcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) if (isIntersecting && target instanceof HTMLElement) target.click();
});

/** @param {import("./sheet.js").Anim} animation */
export function describeAnimation({ start, end, direction, repeat }) {
  const passes = ["loops", "plays once"][repeat] ?? `${repeat} passes`;
  return [counted(end - start + 1, "frame"), ...(direction === "forward" ? [] : [direction.replace("_", " ")]), passes].join(", ");
}

/**
 * @param {import("./sheet.js").Sheet} sheet @param {import("./search.js").Found} found
 * @param {import("./choice.js").Choose} choose
 */
export function showCards(sheet, found, choose) {
  /** @param {import("./choice.js").Choice} choice @param {string} name @param {string} details @param {string} [rust] */
  function card(choice, name, details, rust) {
    const pick = pickButton(sheet, choice, [192, 96], choose);
    pick.append(element("strong", { title: name }, ...wrappable(name)), element("small", {}, details));
    return element("li", {}, pick, rust ? copyable(rust, -1) : "");
  }
  /** @param {string} section @param {number[]} items @param {(item: number) => Node} make */
  function fill(section, items, make) {
    const list = find(`${section} ul`);
    const more = fillInBatches(list, items, make, CARDS_AT_ONCE, section);
    list.nextElementSibling?.remove();
    list.after(more);
    list.querySelector("button")?.setAttribute("tabindex", "0");
    find(section).hidden = items.length === 0;
    return more;
  }
  fill("#animations", found.animations, (animation) => {
    const it = sheet.animations[animation];
    return card({ animation }, it.name, `${it.width}×${it.height}, ${describeAnimation(it)}`, sheet.rust?.animations[animation]);
  });
  endWatcher.disconnect();
  const more = fill("#frames", found.frames, (frame) => {
    const { canvas_width, canvas_height, duration_ms, events } = sheet.frames[frame];
    const details = [`${canvas_width}×${canvas_height}`, `${duration_ms} ms`, ...events].join(", ");
    return card({ frame }, sheet.label(frame), details, sheet.rust?.frames[frame][0]);
  });
  if (found.isAll) endWatcher.observe(more);
}

moveByArrows(find("#animations"));
moveByArrows(find("#frames"));
