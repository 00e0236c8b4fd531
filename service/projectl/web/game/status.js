/** Where a game stands, for the top of the page. */

import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { toolLink } from "../ui/widgets.js";
import { showRules } from "./rules.js";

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
    game.status === "waiting" ? "Waiting" : stage(game),
  );
}

/** The way back from a league's game. @param {Game} game */
export const leagueLink = ({ league }) => league && toolLink("trophy", linkTo("league", league), "League");
