/**
 * The client's own style sheets, made to measure the element in place of the window. They are fetched and adopted,
 * because a page's policy may allow neither a `<style>` nor another origin's `<link>`.
 */

import { ConnectionFailed } from "../sdk/src/index.js";

const SHARED = "colors theme controls overlays art game market boards log review players clocks".split(" ");
const FILES = [...SHARED.map((name) => `../styles/${name}.css`), "embed.css"];

/** @type {Promise<CSSStyleSheet> | undefined} */
let loading;

/** All tables share the one sheet. */
export function loadStyles() {
  return (loading ??= Promise.all(FILES.map(fetchText)).then(sheetOf, (error) => {
    loading = undefined;
    throw error;
  }));
}

/** @param {string} file */
async function fetchText(file) {
  const response = await fetch(new URL(file, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new ConnectionFailed(`${file} did not load.`);
  return response.text();
}

/** @param {string[]} texts */
function sheetOf(texts) {
  const rules = texts
    .join("\n")
    .replace(/:root\b|^body\b/gm, ".embedded")
    // The element takes the height that it needs, so only its width chooses the layout.
    .replaceAll(" and (min-height: 540px)", "")
    .replaceAll(", (max-height: 539px)", "")
    .replace(/@media (?=\((min|max)-width)/g, "@container table ")
    .replace(/(\d)vw\b/g, "$1cqw")
    .replaceAll("100dvh", "var(--table-height)")
    // A rem would follow the font of the page around it.
    .replace(/([\d.]+)rem\b/g, (_, size) => `${size * 16}px`);
  // `all: initial` leaves variables alone, and the page may use the same names.
  const resets = [...new Set(rules.match(/(?<=var\()--[\w-]+/g))].map((name) => `${name}: initial;`);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`.frame { ${resets.join(" ")} }\n${rules}`);
  return sheet;
}
