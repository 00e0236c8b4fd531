import { h } from "../ui/dom.js";
import { REPEATABLE } from "../ui/widgets.js";

/**
 * @template {string} Name
 * @param {Record<Name, () => Child>} content @param {Name} shown @param {(name: Name) => unknown} choose
 */
export function tabPanel(content, shown, choose) {
  const buttons = /** @type {Name[]} */ (Object.keys(content)).map((name) =>
    h("button", { ...REPEATABLE, role: "tab", "aria-selected": name === shown, onclick: () => choose(name) }, name),
  );
  return h(
    "section.panel.tabs",
    {},
    h("div.segments", { role: "tablist" }, buttons),
    h("div.tab", { key: shown, role: "tabpanel", "aria-label": shown }, content[shown]()),
  );
}
