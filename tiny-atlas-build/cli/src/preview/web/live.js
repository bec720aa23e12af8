// What the page holds and, when it is served, each later version of that.

/**
 * @typedef {{error: string | null, is_stale: boolean, sheet: import("./sheet.js").Data | null, cuts: import("./cuts.js").Cut[],
 *   findings: import("./level-facts.js").Finding[], costs: import("./costs.js").Cost[] | null}} Content
 */

const ASK_EVERY_MS = 200;

/** @param {Document} page @returns {Content} */
export const contentOf = (page) => JSON.parse(page.querySelector("#content")?.textContent ?? "");

/** Only a page from `--serve` has a tag, and asks for anything. @param {(content: Content) => Promise<void>} show @param {(error: string) => void} complain */
export async function followSaves(show, complain) {
  let tag = document.documentElement.dataset.tag;
  while (tag) {
    await new Promise((resolve) => setTimeout(resolve, ASK_EVERY_MS));
    const headers = { "If-None-Match": tag };
    /** @type {string | null} */
    const text = await fetch("/", { headers, cache: "no-store" }).then((it) => (it.ok ? it.text() : "")).catch(() => null);
    if (text === null) {
      tag = '"stale"';
      complain("The command has stopped, so this page is not being updated.");
    } else if (text) {
      const page = new DOMParser().parseFromString(text, "text/html");
      tag = page.documentElement.dataset.tag;
      await show(contentOf(page)).catch((error) => complain(String(error)));
    }
  }
}
