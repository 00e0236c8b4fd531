/** One turn of a review: what was played, what was better, and why. */

import { icon } from "../art/icons.js";
import { actionText, withThumbs } from "../game/event-text.js";
import { markChip } from "../game/marks.js";
import { suggestedSteps } from "../game/suggestion.js";
import { h } from "../ui/dom.js";
import { percent, signedPoints } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { betterActions, markedMove, movesPlayed } from "./decision.js";
import { forkGame } from "./fork.js";

/** @import { Playback } from "./playback.js" */

/** @param {TurnReview} turn @param {Playback} playback At the turn's decision. */
export function verdict(turn, playback) {
  const { session, game } = playback;
  const { seat, from_ply, win_chances, luck, reason } = turn;
  const facts = [`Win chance after it ${percent(win_chances[seat])}%`, luck && `Luck ${signedPoints(luck)}`];
  const played = movesPlayed(turn, session).map((move, index) => [index > 0 && ", ", actionText(move)]);
  const actions = betterActions(turn, game);
  const playOn = () => (playback.pause(), forkGame(session, game, seat));
  return h(
    "section.note.verdict",
    { class: turn.mark, "aria-label": "The better turn" },
    h(
      "header",
      {},
      h("strong", {}, `Move ${markedMove(turn)}: `, seatName(game, seat)),
      markChip(turn),
      h("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    h("p", {}, h("strong", {}, game.ply > from_ply ? "Played from here: " : "Played: "), played),
    actions.length > 0 && h("p", {}, h("strong", {}, "Better: "), suggestedSteps({ seat, actions })),
    reason && h("p.reason", {}, withThumbs(reason)),
    h("button.quiet", { onclick: playOn }, icon("fork"), "Try this turn yourself"),
  );
}
