/**
 * Another site can ask for a double click, and put this page under its second half by a redirect or by closing a
 * window. So Allow takes only a press that begins after the page has been in front for a moment.
 */

import { redraw } from "../ui/render.js";

const WAIT_MS = 800;

export let isArmed = false;
let timer = 0;
let isEarlyPress = false;

export function rearm() {
  clearTimeout(timer);
  isArmed = false;
  timer = setTimeout(() => {
    isArmed = !document.hidden;
    redraw();
  }, WAIT_MS);
  redraw();
}

/** A key's click has no `detail`. @param {MouseEvent} click */
export const isDeliberate = (click) => isArmed && !(click.detail > 0 && isEarlyPress);

addEventListener("pointerdown", () => (isEarlyPress = !isArmed), true);
for (const type of ["focus", "visibilitychange", "pageshow"]) addEventListener(type, rearm);
