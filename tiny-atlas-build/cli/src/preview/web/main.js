// Joins the parts: the search, the choice, the background and the keys.

import { showCards } from "./cards.js";
import { showCasts } from "./casts.js";
import { choiceOf, firstChoice, keyOf, recall, remember } from "./choice.js";
import { showCosts } from "./costs.js";
import { showCuts } from "./cuts.js";
import { counted, element, find, findAs, forgetLengths, link, wrappable } from "./dom.js";
import { showFonts } from "./fonts.js";
import { showLevels } from "./levels.js";
import { contentOf, followSaves } from "./live.js";
import { markFound, showPages } from "./pages.js";
import { notePlace } from "./place.js";
import { searcher } from "./search.js";
import { loadSheet } from "./sheet.js";
import { forgetThumbnails } from "./thumbnails.js";
import { showError } from "./trouble.js";
import { view, zoomBy } from "./viewer.js";

const root = document.documentElement;
const [filter, color] = ["#filter", "#color"].map((it) => findAs(it, HTMLInputElement));
const ground = findAs("#ground", HTMLSelectElement);

const SECTIONS = ["warnings", "levels", "animations", "casts", "fonts", "cuts", "costs", "sheet", "frames"];
/** What goes back to where the user was in the lists. @type {(() => void) | undefined} */
let returnToPlace;
/** That of what the viewer shows. */
let viewedKey = "";

/** @param {import("./live.js").Content} content */
async function show({ error, is_stale, sheet: data, cuts, findings, costs }) {
  const sheet = data ? await loadSheet(data) : undefined;
  const goBack = notePlace();
  showError(error, is_stale && data !== null);
  find("main").hidden = !sheet && cuts.length === 0;
  if (sheet) showSheet(sheet, cuts, findings);
  else showCuts(cuts, sheet, () => true);
  if (sheet) showCosts(costs);
  goBack();
}

/** @param {import("./sheet.js").Sheet} sheet @param {import("./cuts.js").Cut[]} cuts @param {import("./level-facts.js").Finding[]} findings */
function showSheet(sheet, cuts, findings) {
  const search = searcher(sheet);
  /** @param {import("./choice.js").Choice} choice */
  function choose(choice) {
    const hadFocus = find("#viewer").contains(document.activeElement);
    remember("show", (viewedKey = keyOf(sheet, choice)));
    for (const it of picks()) it.ariaCurrent = String(it.value === viewedKey);
    find("#gone").textContent = "";
    find("#viewer").hidden = false;
    view(sheet, choice, choose, false);
    // On a narrow screen the viewer is above the lists, and would change unseen.
    if (hadFocus || find("#return").checkVisibility()) toViewer(!hadFocus);
  }
  function showFound() {
    const found = search(filter.value);
    forgetThumbnails();
    showCards(sheet, found, choose);
    const others = { cast: showCasts(sheet, found, choose), font: showFonts(sheet, found), level: showLevels(sheet, found, findings), "cut image": showCuts(cuts, sheet, found.matches) };
    markFound(sheet, found);
    const counts = [counted(found.animations.length, "animation"), counted(found.frames.length, "frame"), ...Object.entries(others).flatMap(([noun, count]) => (count ? counted(count, noun) : []))];
    find("#count").textContent = found.isAll ? "" : `${counts.join(", ")} match`;
    find("#costs").hidden = !found.isAll;
    showSections(found.isAll ? SECTIONS : [...new Set([found.best?.frame === undefined ? "animations" : "frames", "animations", "frames", ...SECTIONS])]);
  }
  document.title = sheet.title;
  find("h1").replaceChildren(...wrappable(sheet.title));
  find("#summary").textContent = sheet.summary;
  find("#warnings ul").replaceChildren(...sheet.warnings.map((it) => element("li", {}, it)));
  find("#warnings").hidden = find("#warned").hidden = sheet.warnings.length === 0;
  find("#warned").textContent = counted(sheet.warnings.length, "warning");
  // The address keeps a name that has gone, in case the next save brings it back.
  const wanted = recall("show") || viewedKey;
  const [kept, first] = [choiceOf(sheet, wanted), firstChoice(sheet)];
  const choice = kept ?? first;
  viewedKey = wanted || (first ? keyOf(sheet, first) : "");
  find("#viewer").hidden = !choice;
  find("#gone").textContent = wanted && !kept ? `“${wanted.split(":").slice(1).join(", ")}” is no longer in the art. This is shown instead:` : "";
  showPages(sheet, choose);
  showFound();
  if (choice) view(sheet, choice, choose, true);
  filter.oninput = () => {
    remember("find", filter.value);
    forgetLengths();
    showFound();
    if (filter.value || find("#lists").getBoundingClientRect().top < 0) revealLists();
  };
  filter.onkeydown = (event) => {
    const best = event.key === "Enter" && search(filter.value).best;
    if (!best) return;
    event.preventDefault();
    picks().find((it) => it.value === keyOf(sheet, best))?.focus();
    choose(best);
  };
}

/** On a narrow screen they are below the viewer. */
function revealLists() {
  const { top } = find("#lists").getBoundingClientRect();
  if (top < 0 || top > innerHeight / 2) find("#lists").scrollIntoView();
}

const picks = () => [...document.querySelectorAll("button")].filter((it) => it.matches(".pick"));

/** @param {string[]} order Their ids. */
function showSections(order) {
  const sections = order.map((it) => find(`#${it}`));
  if (sections.some((it, at) => it !== find("#lists").children[at + 1])) find("#lists").append(...sections);
  const titles = [...document.querySelectorAll("#lists > section:not([hidden]) > h2")].filter((it) => it instanceof HTMLElement);
  find("nav").replaceChildren(...titles.map((title) => link(title.textContent ?? "", () => {
    title.tabIndex = -1;
    title.focus();
    title.scrollIntoView();
  })));
}

/** @param {boolean} isFromLists */
function toViewer(isFromLists) {
  if (isFromLists) returnToPlace = notePlace();
  find("#viewer").focus({ preventScroll: true });
  if (find("#return").checkVisibility()) find("#viewer").scrollIntoView();
}

function toLists() {
  returnToPlace?.();
  if (find("#lists").contains(document.activeElement)) return;
  (picks().find((it) => it.ariaCurrent === "true") ?? picks().at(0))?.focus({ preventScroll: returnToPlace !== undefined });
}

function showGround() {
  root.dataset.ground = ground.value;
  root.style.setProperty("--color", color.value);
}

/** The Rust of the card that has the focus, or else the viewer's. */
function copyRust() {
  const holder = document.activeElement?.closest(".cards li") ?? find("#viewer");
  holder.querySelector(".rust button")?.dispatchEvent(new Event("click"));
}

/** @param {string} selector */
const press = (selector) => () => find(selector).click();
/** @type {Map<string, () => void>} */
const KEYS = new Map(Object.entries({
  "/": () => filter.focus(), p: press("#play"), ",": press("#back"), ".": press("#forward"), o: press("#onion"), m: press("#marks"),
  "+": () => zoomBy(1), "=": () => zoomBy(1), "-": () => zoomBy(-1), c: copyRust,
  v: () => (find("#viewer").contains(document.activeElement) ? toLists() : toViewer(true)),
}));

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("#filter, textarea");
  const action = KEYS.get(event.key);
  if (!action || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  action();
});
find("#return").onclick = toLists;
find("#warned").onclick = () => find("#warnings").scrollIntoView();
color.oninput = () => {
  ground.value = "chosen";
  ground.dispatchEvent(new Event("change"));
};
ground.onchange = () => {
  remember("ground", ground.value === "chosen" ? color.value : ground.value);
  showGround();
};
new ResizeObserver(() => root.style.setProperty("--bar", `${find("#bar").offsetHeight}px`)).observe(find("#bar"));

filter.value = recall("find");
if (/^#[0-9a-f]{6}$/.test(recall("ground"))) [ground.value, color.value] = ["chosen", recall("ground")];
else ground.value = ["light", "dark"].find((it) => it === recall("ground")) ?? "checks";
showGround();
await show(contentOf(document));
await followSaves(show, (error) => showError(error, true));
