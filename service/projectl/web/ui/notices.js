/** One short message at a time, above everything else. */

import { h } from "./dom.js";
import { errorText } from "./error-text.js";
import { mount, redraw } from "./render.js";

const SHOWN_MS = 7000;

/** @type {WeakMap<Root, {text: string, tone: string, timer: number}>} */
const notices = new WeakMap();

/** @param {string} text @param {"bad" | "info"} tone @param {Root} root */
export function notify(text, tone = "bad", root = document) {
  clearNotice(root);
  notices.set(root, { text, tone, timer: setTimeout(() => clearNotice(root), SHOWN_MS) });
}

/** Goes to another screen, which would clear a notice that came first. @param {string} link @param {string} news */
export function goTo(link, news) {
  if (location.hash === link) return notify(news, "info");
  addEventListener("hashchange", () => notify(news, "info"), { once: true });
  location.hash = link;
}

/** @param {Root} root */
export function clearNotice(root = document) {
  clearTimeout(notices.get(root)?.timer);
  notices.delete(root);
  redraw();
}

/** @param {Root} root @param {AbortSignal} [signal] */
export function mountNotices(root, signal) {
  const draw = () => {
    const notice = notices.get(root);
    const dismiss = h("button.quiet", { onclick: () => clearNotice(root), "aria-label": "Dismiss" }, "×");
    return notice && h("p.notice", { class: notice.tone }, h("span", {}, notice.text), dismiss);
  };
  mount("notices", draw, root);
  root.addEventListener("failure", (event) => notify(errorText(Reflect.get(event, "detail")), "bad", root), { signal });
}
