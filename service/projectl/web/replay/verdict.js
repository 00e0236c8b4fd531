/** One marked turn: what was played, what was better, and how the two differ. */

import { cards, catalog } from "../api/catalog.js";
import { icon } from "../art/icons.js";
import { actionText } from "../game/event-text.js";
import { currentMoves, placementsOf } from "../game/history.js";
import { markChip } from "../game/marks.js";
import { actionKey, suggestedSteps } from "../game/suggestion.js";
import { h } from "../ui/dom.js";
import { seatName } from "../ui/names.js";
import { forkGame } from "./fork.js";
import { percent } from "./review-tab.js";

/** @import { Playback } from "./playback.js" */

const LIST = new Intl.ListFormat("en-GB");

/** @param {TurnReview} turn @param {Review} review @param {Playback} playback At the position before the turn. */
export function verdict(turn, review, playback) {
  const { session, game } = playback;
  const { seat, from_ply, to_ply, best, win_chances } = turn;
  const moves = currentMoves(session.events)
    .slice(from_ply, to_ply)
    .filter((move) => move.seat === seat);
  const played = moves.flatMap(({ action }) => action ?? []);
  const before = review.turns.findLast((each) => each.to_ply <= from_ply)?.win_chances[seat];
  const chance = before !== undefined && `Win chance ${percent(before)}% → ${percent(win_chances[seat])}%`;
  const playOn = () => (playback.pause(), forkGame(session, game, seat));
  return h(
    "section.note.verdict",
    { class: turn.mark, "aria-label": "The better turn" },
    h("header", {}, h("strong", {}, seatName(game, seat)), markChip(turn), h("small", {}, chance)),
    h(
      "p",
      {},
      h("strong", {}, "Played: "),
      moves.map((move, index) => [index > 0 && ", ", actionText(move)]),
    ),
    h("p", {}, h("strong", {}, "Better: "), suggestedSteps({ seat, actions: best })),
    h("p.difference", {}, difference(game.players[seat], played, best)),
    h("button.quiet", { onclick: playOn }, icon("fork"), "Try this turn yourself"),
  );
}

/** @param {Player} player Before the turn. @param {PlayedAction[]} played @param {Action[]} best */
function difference(player, played, best) {
  const [was, better] = [tally(player, played), tally(player, best)];
  /** @param {keyof typeof was} what @param {string} verb @param {string} noun */
  const compare = (what, verb, noun) => {
    const more = better[what] - was[what];
    const count = Math.abs(more);
    return more ? `${verb} ${count} ${more > 0 ? "more" : "fewer"} ${noun}${count === 1 ? "" : "s"}` : "";
  };
  /** @param {string} text @param {string[]} types */
  const other = (text, ...types) => {
    const keys = [played, best].map((actions) => actions.filter(({ type }) => types.includes(type)).map(actionKey));
    return String(keys[0].sort()) === String(keys[1].sort()) ? "" : text;
  };
  const parts = [
    compare("completed", "completes", "puzzle"),
    compare("filled", "fills", "cell") || other("places its pieces differently", "place", "master", "finish"),
    compare("taken", "takes", "puzzle") || other("takes a different puzzle", "take", "take_blind"),
    better.gained === was.gained
      ? other("gets a different piece", "upgrade")
      : `upgrades ${better.gained > was.gained ? "more" : "less"}`,
    other(best.some(({ type }) => type === "recycle") ? "recycles a row" : "does not recycle", "recycle"),
  ].filter(Boolean);
  const last = best.at(-1)?.type;
  const isCut = best.length < player.actions_left && (last === "take_blind" || last === "recycle");
  const rest = isCut ? " Its other actions depend on the cards that come." : "";
  return `The better turn ${LIST.format(parts) || "makes the same moves in another order, or with another reward"}.${rest}`;
}

/** What some actions add up to. @param {Player} player @param {(PlayedAction | Action)[]} actions */
function tally(player, actions) {
  const laid = actions.flatMap(placementsOf);
  /** @param {string} [puzzle] By default all. */
  const cellsIn = (puzzle) =>
    laid.flatMap((each) => (each.puzzle === (puzzle ?? each.puzzle) ? each.cells : [])).length;
  /** @param {string} puzzle */
  const free = (puzzle) => (player.puzzles.find(({ id }) => id === puzzle)?.free ?? cards[puzzle].recess).length;
  /** @param {string | null | undefined} shape */
  const size = (shape) => (shape ? catalog.shapes[shape].level : 0);
  return {
    completed: [...new Set(laid.map(({ puzzle }) => puzzle))].filter((id) => cellsIn(id) === free(id)).length,
    filled: cellsIn(),
    taken: actions.filter(({ type }) => type === "take" || type === "take_blind").length,
    gained: actions.reduce(
      (sum, action) => sum + (action.type === "upgrade" ? size(action.take) - size(action.give) : 0),
      0,
    ),
  };
}
