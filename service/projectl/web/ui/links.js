/** Links between screens and to other people. A token travels only in the fragment, which no server sees. */

import { ROOT } from "../api/client.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";

/** @param {string} screen @param {string} id @param {Record<string, string | number | undefined>} query */
export function linkTo(screen, id, query = {}) {
  const given = Object.entries(query).filter(([, value]) => value !== undefined);
  const search = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return `#/${screen}/${id}${search && `?${search}`}`;
}

/** @param {string} name */
export const profileLink = (name) => linkTo("player", encodeURIComponent(name));

/** The attributes of a link to a screen. From an embedded table it opens a new tab. @param {string} fragment */
export const linkProps = (fragment) =>
  location.origin + location.pathname === ROOT ? { href: fragment } : { href: ROOT + fragment, target: "_blank" };

let copied = "";

/** @param {string} label @param {string} fragment @param {() => void} [oncopy] */
export const copyField = (label, fragment, oncopy) => copyText(label, ROOT + fragment, oncopy);

/** @param {string} label @param {string} text @param {() => void} [oncopy] @param {"input" | "textarea"} tag */
export function copyText(label, text, oncopy, tag = "input") {
  /** @param {{currentTarget: HTMLElement}} event */
  const copy = async ({ currentTarget }) => {
    currentTarget.parentElement?.querySelector(tag)?.select();
    // The clipboard API exists only on https and localhost.
    if (navigator.clipboard) await navigator.clipboard.writeText(text).catch(() => document.execCommand("copy"));
    else document.execCommand("copy");
    copied = text;
    oncopy?.();
  };
  const box = h(tag, {
    readonly: true,
    value: text,
    "aria-label": label,
    onfocus: (event) => event.target.select(),
    oncopy: () => oncopy?.(),
  });
  return h(
    "div.copyable",
    {},
    h("span", {}, label),
    box,
    h("button", { onclick: copy }, copied === text ? "Copied" : "Copy"),
  );
}

/** @param {[string, string][]} links Each is a label and a fragment. */
export function share(links) {
  copied = "";
  return openDialog("Share", () => links.map(([label, fragment]) => copyField(label, fragment)));
}
