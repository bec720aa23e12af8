// A table for each cast: its actors down, its states and facings across.

import { element, fillInBatches, find, moveByArrows, scroller, wrappable } from "./dom.js";
import { roleNames } from "./sheet.js";
import { pickButton, thumbnailZoom } from "./thumbnails.js";

const CELLS_AT_ONCE = 200;
/** @type {[number, number]} */
const CELL_ROOM = [56, 56];

/**
 * Returns how many it shows.
 * @param {import("./sheet.js").Sheet} sheet @param {import("./search.js").Found} found
 * @param {import("./choice.js").Choose} choose
 */
export function showCasts(sheet, found, choose) {
  const foundAnimations = new Set(found.animations);
  const tables = sheet.casts.flatMap((cast, index) => {
    const [roles, { actors }] = [sheet.roles[index], cast];
    const across = roles.length / actors.length;
    /** @param {number} actor */
    const rolesOf = (actor) => Array.from({ length: across }, (_, at) => actor * across + at);
    /** @param {number} role @param {() => number} zoom */
    function cell(role, zoom) {
      const name = roleNames(cast, role).join(", ");
      if (!roles[role]) return element("td", { className: "gap", title: `${name}: no animation` }, "missing");
      const [animation, isFlipped] = roles[role];
      const pick = pickButton(sheet, { animation, role: [index, role] }, CELL_ROOM, choose, zoom);
      pick.ariaLabel = pick.title = name + (isFlipped ? ", mirrored" : "");
      if (isFlipped) pick.append(element("small", {}, "mirrored"));
      return element("td", {}, pick);
    }
    /** @param {number} actor */
    function row(actor) {
      const own = rolesOf(actor).flatMap((role) => roles[role]?.[0] ?? []);
      let shared = 0;
      const zoom = () => (shared ||= Math.min(...own.map((animation) => thumbnailZoom(sheet, { animation }, CELL_ROOM))));
      return element("tr", {}, element("th", { scope: "row" }, ...wrappable(actors[actor])), ...rolesOf(actor).map((role) => cell(role, zoom)));
    }
    const shown = [...actors.keys()].filter((actor) =>
      found.matches(`${cast.name} ${actors[actor]}`) || rolesOf(actor).some((role) => foundAnimations.has(roles[role]?.[0] ?? -1)));
    if (shown.length === 0) return [];
    const body = element("tbody");
    const more = fillInBatches(body, shown, row, Math.ceil(CELLS_AT_ONCE / across), `cast ${cast.name}`);
    body.querySelector("button")?.setAttribute("tabindex", "0");
    moveByArrows(body);
    const table = element("table", { ariaLabel: cast.name }, castHead(cast), body);
    const gaps = roles.filter((it) => !it).length;
    const title = element("h3", {}, ...wrappable(cast.name), gaps ? element("small", {}, ` ${gaps} of ${roles.length} missing`) : "");
    return [title, scroller(`cast ${cast.name}`, table, more)];
  });
  find("#casts > div").replaceChildren(...tables);
  find("#casts").hidden = tables.length === 0;
  return find("#casts").querySelectorAll("table").length;
}

/** @param {import("./sheet.js").Cast} cast */
function castHead({ states, facings }) {
  /** @param {string[]} names @param {number} colSpan */
  const row = (names, colSpan) => element("tr", {}, element("td"), ...names.map((it) => element("th", { scope: "col", colSpan }, it)));
  return element("thead", {}, row(states, facings.length || 1), facings.length ? row(states.flatMap(() => facings), 1) : "");
}
