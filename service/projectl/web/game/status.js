/** Where a game stands, for the top of the page. */

import { serverNow } from "../api/http.js";
import { icon } from "../art/icons.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { showRules } from "./rules.js";

const URGENT_SECONDS = 10;

/** @param {Game} game */
export function stage({ status, phase, round, last_round, turns_left, rules }) {
  if (status === "waiting") return "Waiting for players";
  if (status === "finished") return "Finished";
  if (phase === "finishing_touches") return "Finishing Touches";
  if (typeof turns_left === "number") return turns_left ? `${plural(turns_left, "more turn")}` : "Last turn";
  if (round === last_round || round === rules.max_rounds) return "Last round";
  return last_round === null ? `Round ${round}` : `Round ${round} of ${last_round}`;
}

/** How much play is left, once the end is in sight. @param {Game} game */
export function endingText({ status, phase, round, last_round, turns_left, rules }) {
  if (status !== "active" || phase === "finishing_touches") return "";
  if (typeof turns_left === "number") return turns_left ? `${plural(turns_left, "turn")} after this one` : "Last turn";
  if (round === last_round || round === rules.max_rounds) return "Last round";
  return last_round === null ? "" : "The next round is the last";
}

/** @param {Game} game */
export function stageChip(game) {
  const ending = game.phase === "finishing_touches" || endingText(game);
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
