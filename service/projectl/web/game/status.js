/** Where a game stands, for the top of the page. */

import { catalog } from "../api/catalog.js";
import { serverNow } from "../api/http.js";
import { icon } from "../art/icons.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural, humanize } from "../ui/format.js";

const URGENT_SECONDS = 10;

/** @param {Game} game */
export function stage({ status, phase, round, last_round, turns_left }) {
  if (status === "waiting") return "Waiting for players";
  if (status === "finished") return "Finished";
  if (phase === "finishing_touches") return "Finishing Touches";
  if (typeof turns_left === "number") return turns_left ? `${plural(turns_left, "more turn")}` : "Last turn";
  if (last_round === null) return `Round ${round}`;
  return round === last_round ? "Last round" : `Round ${round} of ${last_round}`;
}

/** @param {Game} game */
export function stageChip(game) {
  const ending = game.status === "active" && game.phase !== "main";
  return h(
    "button.chip.stage",
    { class: ending && "warm", title: "This game's rules", onclick: () => showRules(game) },
    stage(game),
  );
}

/** @param {Game} game */
export function clock({ deadline }) {
  if (!deadline) return null;
  const seconds = Math.max(0, Math.floor((Date.parse(deadline) - serverNow()) / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const text = hours ? `${hours} h ${minutes} min` : `${minutes}:${String(seconds % 60).padStart(2, "0")}`;
  return h(
    "span.chip",
    { role: "timer", class: seconds <= URGENT_SECONDS && "bad", title: "Time left for this turn" },
    icon("clock"),
    text,
  );
}

/** @param {Game} game */
function showRules(game) {
  const facts = [
    ["Mode", game.mode],
    ["Undo", game.undo],
    ["Visibility", game.visibility],
    ["Someone may know the deal", game.deal_known],
    ...catalog.options.map(({ name, title }) => [title, game.rules[name]]),
  ];
  const formatValue = (/** @type {unknown} */ value) =>
    value === true ? "Yes" : value === false ? "No" : humanize(String(value ?? "automatic"));
  return openDialog("This game's rules", () =>
    h(
      "dl",
      {},
      facts.map(([name, value]) => [h("dt", {}, String(name)), h("dd", {}, formatValue(value))]),
    ),
  );
}
