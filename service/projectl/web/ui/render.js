/**
 * When the page is drawn: after every event handler, and whenever `redraw` is called. The client draws in the document,
 * and each embedded table in a shadow root of its own.
 */

import { noteChanges } from "./changes.js";
import { patch } from "./dom.js";

/** @type {Map<HTMLElement, () => Child>} */
const mounted = new Map();
let scheduled = false;

/** @type {Root} That of the latest handler, and so the one that the person is using. */
export let activeRoot = document;

/** @param {string} id @param {() => Child} draw @param {Root} root */
export function mount(id, draw, root = document) {
  const element = /** @type {HTMLElement} */ (root.getElementById(id));
  mounted.set(element, draw);
  return element;
}

/** @param {Root} root */
export function unmountAll(root) {
  for (const element of mounted.keys()) if (root.contains(element)) mounted.delete(element);
}

export function redraw() {
  if (!scheduled) queueMicrotask(drawNow);
  scheduled = true;
}

export function drawNow() {
  scheduled = false;
  new Set([...mounted.keys()].map((element) => /** @type {Root} */ (element.getRootNode()))).forEach(drawRoot);
}

/** @param {Root} root */
export function drawRoot(root) {
  const focused = root.activeElement;
  const region = focused?.parentElement?.closest("[tabindex='-1']");
  const revealed = root.querySelector("[data-reveal]");
  noteChanges(root, () => {
    for (const [element, draw] of mounted) {
      if (root.contains(element)) patch(element, [draw()], (handler) => run(handler, root));
    }
    if (!revealed) reveal(root.querySelector("[data-reveal]"));
  });
  if (focused && !focused.isConnected) {
    const fallback = region?.isConnected ? region : root.querySelector("main, .embedded");
    if (fallback instanceof HTMLElement) fallback.focus({ preventScroll: true });
  }
}

/** Scrolls back up to an element that has just got `data-reveal`. @param {Element | null} element */
function reveal(element) {
  if (element && element.getBoundingClientRect().top < 0) element.scrollIntoView();
}

/**
 * Runs a handler, and draws at once and when it has finished. A failure becomes a notice.
 * @param {() => unknown} handler @param {Root} root
 */
export async function run(handler, root = document) {
  activeRoot = root;
  redraw();
  try {
    const outcome = handler();
    if (!(outcome instanceof Promise)) return;
    await outcome;
  } catch (error) {
    // A fault of the page itself also belongs in the console, with its stack.
    if (error instanceof TypeError || error instanceof ReferenceError) reportError(error);
    const hasLeft = error instanceof DOMException && error.name === "AbortError";
    if (!hasLeft) root.dispatchEvent(new CustomEvent("failure", { detail: error }));
  }
  redraw();
}
