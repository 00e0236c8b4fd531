/** Small controls that several screens use. */

import { isSlow, trouble } from "../api/client.js";
import { icon } from "../art/icons.js";
import { h } from "./dom.js";
import { humanize } from "./format.js";

/** For a control that may be pressed in quick succession: see input.js. */
export const REPEATABLE = { "data-repeatable": true };

/**
 * A button whose label gives way to its icon on a narrow screen.
 * @param {Parameters<typeof icon>[0]} name @param {string} label @param {() => unknown} onclick @param {Props} props
 */
export function iconButton(name, label, onclick, props = {}) {
  return h(
    "button.tool",
    Object.assign({ key: name, onclick, title: label, "aria-label": label }, props),
    icon(name),
    h("span", {}, label),
  );
}

/** A link that looks like `iconButton`. @param {Parameters<typeof icon>[0]} name @param {string} href @param {string} label @param {Child} text */
export const toolLink = (name, href, label, text = label) =>
  h("a.button.tool", { href, title: label, "aria-label": label }, icon(name), h("span", {}, text));

/** @param {string} label @param {Child} control @param {string} [note] */
export function field(label, control, note) {
  return h("div.field", {}, h("label", {}, h("span", {}, label), control), note && h("small", {}, note));
}

/**
 * @param {(string | [string, string])[]} choices Values, or pairs of a value and its label.
 * @param {string} value @param {(value: any) => void} choose @param {string} [label]
 */
export function select(choices, value, choose, label) {
  const pairs = choices.map((choice) => (typeof choice === "string" ? [choice, humanize(choice)] : choice));
  const options = pairs.map(([each, text]) => h("option", { value: each }, text));
  return h("select", { value, "aria-label": label, onchange: (event) => choose(event.target.value) }, options);
}

/** @param {string} value @param {(value: string) => void} change @param {Record<string, unknown>} attributes */
export function input(value, change, attributes = {}) {
  return h("input", { ...attributes, value, oninput: (event) => change(event.target.value) });
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change @param {string} [note] */
export function checkbox(label, checked, change, note) {
  const box = h("input", { type: "checkbox", checked, onchange: (event) => change(event.target.checked) });
  return h("div.field", {}, h("label.check", {}, box, h("span", {}, label)), note && h("small", {}, note));
}

/** For screen readers. Unlike a label, it adds to what a control shows, and does not replace that. @param {string} text */
export const spokenText = (text) => h("span.visually-hidden", {}, text);

/** A name, kept from reordering the text around it. @param {string | null} name */
export const playerName = (name) => h("bdi", {}, name ?? "Open seat");

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) =>
  h("section.panel", { "aria-label": title, tabindex: -1 }, h("h2", {}, title), content);

const TROUBLES = {
  lost: "Offline. Reconnecting…",
  slow: "Slow connection…",
  server: "Server trouble…",
};

/** Why something could not be brought up to date. */
export const troubleText = () => TROUBLES[trouble.kind];

/** For a screen that could not be brought up to date. */
export const offlineChip = () =>
  h("span.chip.offline", { class: trouble.kind === "slow" ? "warm" : "bad", role: "status" }, troubleText());

/** While the person waits for a response. */
export function waitingBar() {
  const isLost = trouble.isCurrent && trouble.kind === "lost";
  const text = isLost ? "No connection. Trying again…" : "Waiting for the server…";
  return isSlow() && h("p.waiting", { class: isLost && "lost", role: "status" }, text);
}

let running = false;

/** Runs a task unless one is under way, so that an impatient second press makes no second game. @param {() => Promise<unknown>} task */
export async function exclusively(task) {
  if (running) return;
  running = true;
  await task().finally(() => (running = false));
}
