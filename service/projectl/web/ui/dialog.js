/** One modal question at a time. */

import { h } from "./dom.js";
import { activeRoot, drawNow, mount } from "./render.js";

/** @type {{dialog: HTMLDialogElement, title: string, draw: () => Child, resolve: (answer: any) => void} | null} */
let current = null;
let pressedBackdrop = false;

/** @param {Root} root */
export function mountDialog(root) {
  const dialog = mount("dialog", () => root.contains(current?.dialog ?? null) && drawDialog(), root);
  dialog.addEventListener("close", () => current?.dialog.open || closeDialog());
  // Only a click that also began on the backdrop dismisses the dialog, and not the end of a text selection.
  dialog.addEventListener("pointerdown", (event) => (pressedBackdrop = event.target === dialog));
  dialog.addEventListener("click", (event) => pressedBackdrop && event.target === dialog && closeDialog());
}

/**
 * Gives the answer, or undefined if the dialog is dismissed.
 * @template T
 * @param {string} title @param {(answer: (value: T) => void) => Child} draw
 * @returns {Promise<T | undefined>}
 */
export function openDialog(title, draw) {
  closeDialog();
  return new Promise((resolve) => {
    const dialog = /** @type {HTMLDialogElement} */ (activeRoot.getElementById("dialog"));
    current = { dialog, title, draw: () => draw(closeDialog), resolve };
    pressedBackdrop = false;
    drawNow();
    dialog.showModal();
  });
}

/** @param {string} title @param {Child} text @param {string} yes */
export function confirmAction(title, text, yes) {
  return openDialog(title, (answer) => [
    h("p", {}, text),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer(true) }, yes),
      h("button", { onclick: () => answer(false) }, "Cancel"),
    ),
  ]);
}

/** @param {unknown} [answer] */
export function closeDialog(answer) {
  if (!current) return;
  const { dialog, resolve } = current;
  resolve(answer);
  current = null;
  dialog.close();
  drawNow();
}

/** It leaves that of another table open. @param {Root} root */
export function closeDialogIn(root) {
  if (root.contains(current?.dialog ?? null)) closeDialog();
}

function drawDialog() {
  if (!current) return null;
  const close = h("button.quiet", { onclick: () => closeDialog(), "aria-label": "Close" }, "×");
  return h("div.sheet", {}, h("header", {}, h("h2", { id: "dialog-title" }, current.title), close), current.draw());
}
