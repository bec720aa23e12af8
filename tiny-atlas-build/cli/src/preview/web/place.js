// The user's place, which outlasts the page's parts being made anew: scrolling, folds, the focus and the caret.

/** @param {Element} node */
function nameOf(node) {
  if (!(node instanceof HTMLElement)) return undefined;
  return node.dataset.place ?? (node instanceof HTMLButtonElement && node.matches(".pick") ? node.value : undefined);
}

const named = () => new Map([...document.querySelectorAll("[data-place], .pick")].map((it) => [nameOf(it), it]));

/** Notes the place, and returns what goes back to it. */
export function notePlace() {
  const [focused, [left, top], old] = [document.activeElement, [scrollX, scrollY], [...named()]];
  const states = old.map(([name, it]) => ({ name, x: it.scrollLeft, y: it.scrollTop, isOpen: it.hasAttribute("open") }));
  const caret = focused instanceof HTMLTextAreaElement ? [focused.selectionStart, focused.selectionEnd] : undefined;
  // What has changed above it must not move what is being looked at.
  const inView = old.map(([name, it]) => ({ name, y: it.closest("#lists") ? it.getBoundingClientRect().top : 0 })).find((it) => it.y > 0);
  return () => {
    const now = named();
    for (const { name, isOpen } of states) if (now.get(name) instanceof HTMLDetailsElement) now.get(name)?.toggleAttribute("open", isOpen);
    for (const { name, x, y } of states) if (x || y) now.get(name)?.scrollTo(x, y);
    const successor = focused?.isConnected ? focused : focused && now.get(nameOf(focused));
    if (successor instanceof HTMLElement && successor !== document.activeElement) successor.focus({ preventScroll: true });
    if (successor instanceof HTMLTextAreaElement && caret) successor.setSelectionRange(caret[0], caret[1]);
    if (left || top) scrollTo(left, top);
    const anchor = top > 0 && inView && now.get(inView.name);
    if (anchor) scrollBy(0, anchor.getBoundingClientRect().top - inView.y);
  };
}
