/** One short message at a time, above everything else. */

import { h } from "./dom.js";
import { errorText } from "./error-text.js";
import { mount, redraw } from "./render.js";

const SHOWN_MS = 7000;

/** @type {{text: string, tone: string} | null} */
let notice = null;
let timer = 0;

/** @param {string} text @param {"bad" | "info"} tone */
export function notify(text, tone = "bad") {
  clearNotice();
  notice = { text, tone };
  timer = setTimeout(clearNotice, SHOWN_MS);
}

export function clearNotice() {
  clearTimeout(timer);
  notice = null;
  redraw();
}

mount("notices", () => {
  const dismiss = h("button.quiet", { onclick: clearNotice, "aria-label": "Dismiss" }, "×");
  return notice && h("p.notice", { class: notice.tone }, h("span", {}, notice.text), dismiss);
});

addEventListener("failure", (event) => notify(errorText(/** @type {CustomEvent<Error>} */ (event).detail)));
