// What is wrong with the art, and whether the page is behind it.

import { counted, find } from "./dom.js";

/** More than so many lines, or so many characters, fold. */
const [UNFOLDED_LINES, UNFOLDED_LENGTH] = [3, 300];

/** @param {string | null} error @param {boolean} isStale */
export function showError(error, isStale) {
  const text = error ?? "";
  const lines = text.split("\n", UNFOLDED_LINES).join("\n");
  // It folds between two lines, unless the first is too long by itself.
  const head = lines.length <= UNFOLDED_LENGTH ? lines : lines.slice(0, UNFOLDED_LENGTH).replace(/\n.*$/, "");
  const rest = text.slice(head.length).replace(/^\n/, "");
  // Saying it again would have a screen reader repeat it.
  if (find("#error > pre").textContent !== head) find("#error > pre").textContent = head;
  find("#error details pre").textContent = rest;
  find("#error summary").textContent = counted(rest.split("\n").length, "more line");
  find("#error details").hidden = !rest;
  find("#error").hidden = !error;
  find("#stale").hidden = !isStale;
  document.body.classList.toggle("stale", isStale);
}
