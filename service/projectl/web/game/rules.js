/** The rules and settings of a game, a tournament or a league, in words. */

import { catalog } from "../api/catalog.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { humanize } from "../ui/format.js";
import { clockText, firstTurnText } from "./clock-text.js";

/** @type {[string, string][]} */
export const UNDO_LABELS = [
  ["consent", "If the others agree"],
  ["free", "Always"],
  ["off", "Never"],
];
/** @type {[string, string][]} */
export const VISIBILITY_LABELS = [
  ["unlisted", "Anyone with the link"],
  ["public", "Everyone: list it"],
  ["private", "Only those invited"],
];

/** @param {Game} game */
export function showRules(game) {
  const facts = [
    ["Rated", game.rated],
    ["Undo", new Map(UNDO_LABELS).get(game.undo)],
    ["Who can watch", new Map(VISIBILITY_LABELS).get(game.visibility)],
    ["Someone may know the deal", game.deal_known],
  ];
  return openDialog("This game's rules", () => rulesList(game, facts));
}

/** @param {(Game | Tournament | League) & {difficulty?: string | null}} setup @param {unknown[][]} more Pairs of a label and a value. */
export function rulesList(setup, more = []) {
  const { mode, difficulty, rules } = setup;
  const facts = [
    ["Mode", difficulty ? `${mode}, ${difficulty}` : mode],
    ["Clock", clockText(setup) || "None"],
    ...(setup.clock ? [["First turn", `${firstTurnText(setup)}, before the clock starts`]] : []),
    ...more,
    ...catalog.options.map(({ name, title }) => [title, Reflect.get(rules, name)]),
  ];
  return h(
    "dl.facts",
    {},
    facts.map(([label, value]) => [h("dt", {}, String(label)), h("dd", {}, valueText(value))]),
  );
}

/** @param {unknown} value */
export const valueText = (value) =>
  value === true ? "Yes" : value === false ? "No" : humanize(String(value ?? "automatic"));
