import { run } from "./drawing.js";

/**
 * Gives a screen the keys that are not meant for a field, a dialog or the browser.
 * @param {AbortSignal} signal @param {(event: KeyboardEvent) => unknown} handler
 */
export function onShortcut(signal, handler) {
  /** @param {KeyboardEvent} event */
  const listener = (event) => {
    const taken = event.target instanceof Element && event.target.closest("input, select, dialog");
    if (!taken && !event.ctrlKey && !event.metaKey && !event.altKey) run(() => handler(event));
  };
  addEventListener("keydown", listener, { signal });
}
