/** When the page is drawn: after every event handler, and whenever `redraw` is called. */

import { patch } from "./dom.js";

/** @type {Map<HTMLElement, () => Child>} */
const mounted = new Map();
let scheduled = false;

/** @param {string} id @param {() => Child} draw */
export function mount(id, draw) {
  const root = /** @type {HTMLElement} */ (document.getElementById(id));
  mounted.set(root, draw);
  return root;
}

export function redraw() {
  if (!scheduled) queueMicrotask(drawNow);
  scheduled = true;
}

export function drawNow() {
  scheduled = false;
  const focused = document.activeElement;
  const region = focused?.parentElement?.closest("[tabindex='-1']");
  for (const [root, draw] of mounted) patch(root, [draw()], run);
  if (focused && !focused.isConnected) {
    const fallback = region?.isConnected ? region : document.querySelector("main");
    if (fallback instanceof HTMLElement) fallback.focus({ preventScroll: true });
  }
}

/** Runs a handler, and draws at once and when it has finished. A failure becomes a notice. @param {() => unknown} handler */
export async function run(handler) {
  redraw();
  try {
    const outcome = handler();
    if (!(outcome instanceof Promise)) return;
    await outcome;
  } catch (error) {
    // A fault of the page itself also belongs in the console, with its stack.
    if (error instanceof TypeError || error instanceof ReferenceError) reportError(error);
    dispatchEvent(new CustomEvent("failure", { detail: error }));
  }
  redraw();
}
