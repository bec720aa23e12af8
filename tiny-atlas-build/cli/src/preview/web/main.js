// Joins the parts: the search, the choice, the background and the keys.

import { showCards } from "./cards.js";
import { showCasts } from "./casts.js";
import { choiceOf, keyOf, recall, remember } from "./choice.js";
import { counted, element, find, findAs, link, wrappable } from "./dom.js";
import { showFonts } from "./fonts.js";
import { contentOf, followSaves } from "./live.js";
import { outline, showPages } from "./pages.js";
import { searcher } from "./search.js";
import { loadSheet } from "./sheet.js";
import { forgetThumbnails } from "./thumbnails.js";
import { view, zoomBy } from "./viewer.js";

const root = document.documentElement;
const [filter, color] = ["#filter", "#color"].map((it) => findAs(it, HTMLInputElement));
const ground = findAs("#ground", HTMLSelectElement);

/** @param {string | null} error */
function showError(error) {
  const box = find("#error");
  // Saying it again would have a screen reader repeat it.
  if (box.textContent !== (error ?? "")) box.textContent = error;
  box.hidden = !error;
}

/** @param {import("./live.js").Content} content */
async function show({ error, sheet: data }) {
  showError(error);
  // Under an error is the art that shows already.
  if (!data || (error && !find("main").hidden)) return;
  const sheet = await loadSheet(data);
  const [search, scrolled, focused] = [searcher(sheet), scrollY, document.activeElement];
  /** @param {import("./choice.js").Choice} choice */
  function choose(choice) {
    const hadFocus = find("#viewer").contains(document.activeElement);
    remember("show", keyOf(sheet, choice));
    for (const it of picks()) it.ariaCurrent = String(it.value === recall("show"));
    view(sheet, choice, choose, false);
    // On a narrow screen the viewer is above the lists, and would change unseen.
    if (hadFocus || find("#return").checkVisibility()) toViewer();
  }
  /** @param {boolean} keepsLength */
  function showFound(keepsLength) {
    const found = search(filter.value);
    forgetThumbnails();
    showCards(sheet, found, choose, keepsLength);
    const others = Object.entries({ cast: showCasts(sheet, found, choose), font: showFonts(sheet, found) });
    outline(sheet, "outlines", found.isAll ? [...sheet.frames.keys()] : found.frames);
    const counts = [counted(found.animations.length, "animation"), counted(found.frames.length, "frame"), ...others.flatMap(([noun, count]) => (count ? counted(count, noun) : []))];
    find("#count").textContent = found.isAll ? "" : `${counts.join(", ")} match`;
    showSections();
  }
  document.title = sheet.title;
  find("h1").replaceChildren(...wrappable(sheet.title));
  find("#summary").textContent = sheet.summary;
  find("#warnings ul").replaceChildren(...sheet.warnings.map((it) => element("li", {}, it)));
  find("#warnings").hidden = find("#warned").hidden = sheet.warnings.length === 0;
  find("#warned").textContent = counted(sheet.warnings.length, "warning");
  find("main").hidden = false;
  showPages(sheet, choose);
  showFound(true);
  // The address keeps a name that has gone, in case the next save brings it back.
  const choice = choiceOf(sheet, recall("show"));
  find("#viewer").hidden = !choice;
  if (choice) view(sheet, choice, choose, true);
  filter.oninput = () => {
    remember("find", filter.value);
    showFound(false);
    if (find("#lists").getBoundingClientRect().top < 0) find("#lists").scrollIntoView();
  };
  if (focused && !focused.isConnected) successorOf(focused)?.focus({ preventScroll: true });
  if (focused !== document.body || scrolled) scrollTo(scrollX, scrolled);
}

/** What stands where a card, a role or a font's sample did before the lists were made again. @param {Element} old */
function successorOf(old) {
  if (old instanceof HTMLButtonElement) return picks().find((it) => it.value === old.value);
  return [...document.querySelectorAll("input")].find((it) => it.ariaLabel === old.ariaLabel);
}

const picks = () => [...document.querySelectorAll("button")].filter((it) => it.matches(".pick"));

function showSections() {
  const titles = [...document.querySelectorAll("#lists > section:not([hidden]) > h2")].filter((it) => it instanceof HTMLElement);
  find("nav").replaceChildren(...titles.map((title) => link(title.textContent ?? "", () => {
    title.tabIndex = -1;
    title.focus();
    title.scrollIntoView();
  })));
}

function toViewer() {
  find("#viewer").focus({ preventScroll: true });
  if (find("#return").checkVisibility()) find("#viewer").scrollIntoView();
}

const toLists = () => (picks().find((it) => it.ariaCurrent === "true") ?? picks().at(0))?.focus();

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
  v: () => (find("#viewer").contains(document.activeElement) ? toLists() : toViewer()),
}));

addEventListener("keydown", (event) => {
  const isTyping = event.target instanceof Element && event.target.matches("#filter, .font input, select");
  const action = KEYS.get(event.key);
  if (event.target === filter && event.key === "Enter") picks().at(0)?.focus();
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
await followSaves(show, showError);
