// What the sheet takes in each pixel format. A page that is served asks for that when it is looked at.

import { element, find, findAs } from "./dom.js";
import { showGbaFaults } from "./levels.js";

/** @typedef {{format: string, parts?: [string, number][], error?: string, findings?: import("./level-facts.js").Finding[]}} Cost */

const wantsGba = findAs("#level-gba", HTMLInputElement);
let [areCostsKnown, areCostsInView, costsVersion] = [true, false, 0];

/** @param {Cost[] | null} costs Null if they have to be asked for. */
export function showCosts(costs) {
  [areCostsKnown, costsVersion] = [costs !== null, costsVersion + 1];
  find("#costs table").ariaBusy = String(!areCostsKnown);
  if (!costs) return void askForCosts();
  const bytes = (/** @type {number} */ count) => count.toLocaleString("en");
  const listed = (/** @type {[string, number][]} */ parts) => parts.toSorted((a, b) => b[1] - a[1]).map(([what, count]) => `${bytes(count)} of ${what}`);
  find("#costs tbody").replaceChildren(...costs.map(({ format, parts, error }) => element("tr", {},
    element("th", { scope: "row" }, format),
    element("td", {}, parts ? bytes(parts.reduce((sum, [, it]) => sum + it, 0)) : "—"),
    element("td", { title: (parts ? listed(parts) : [error]).join("\n") }, (parts ? listed(parts).slice(0, 2).join("; ") : error?.split("\n").slice(0, 2).join(" ")) ?? ""))));
  showGbaFaults(costs.find((it) => it.format === "gba")?.findings ?? []);
}

async function askForCosts() {
  if (areCostsKnown || !(areCostsInView || wantsGba.checked)) return;
  const asked = costsVersion;
  areCostsKnown = true;
  const costs = await fetch("/?costs", { cache: "no-store" }).then((it) => it.json()).catch(() => null);
  if (costs && asked === costsVersion) showCosts(costs);
}

wantsGba.addEventListener("change", askForCosts);
new IntersectionObserver((entries) => {
  for (const { isIntersecting } of entries) areCostsInView = isIntersecting;
  askForCosts();
}).observe(find("#costs"));
