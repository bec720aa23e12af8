// A table for each cast: its actors down, its states and facings across.

import { element, fillInBatches, find, moveByArrows, wrappable } from "./dom.js";
import { roleNames } from "./sheet.js";
import { pickButton } from "./thumbnails.js";

const CELLS_AT_ONCE = 200;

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
    /** @param {number} role */
    function cell(role) {
      const [animation, isFlipped] = roles[role];
      const pick = pickButton(sheet, { animation, role: [index, role] }, [56, 56], choose);
      pick.ariaLabel = pick.title = roleNames(cast, role).join(", ") + (isFlipped ? ", mirrored" : "");
      if (isFlipped) pick.append(element("small", {}, "mirrored"));
      return element("td", {}, pick);
    }
    /** @param {number} actor */
    const row = (actor) => element("tr", {}, element("th", { scope: "row" }, ...wrappable(actors[actor])), ...rolesOf(actor).map(cell));
    const shown = [...actors.keys()].filter((actor) =>
      found.matches(`${cast.name} ${actors[actor]}`) || rolesOf(actor).some((role) => foundAnimations.has(roles[role][0])));
    if (shown.length === 0) return [];
    const body = element("tbody");
    const more = fillInBatches(body, shown, row, Math.ceil(CELLS_AT_ONCE / across));
    body.querySelector("button")?.setAttribute("tabindex", "0");
    moveByArrows(body);
    const table = element("table", { ariaLabel: cast.name }, castHead(cast), body);
    return [element("h3", {}, ...wrappable(cast.name)), element("div", { className: "scrolls" }, table), more];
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
