/** One line that says what to do next. */

import { lastMove, lastOpponentMove } from "../game/log.js";
import { winnerText } from "../game/result.js";
import { suggestedSteps } from "../game/suggestion.js";
import { h } from "../ui/dom.js";
import { nameOf, namesOf, plural } from "../ui/format.js";
import { aimingAdvice, masterAdvice, touchesAdvice, turnAdvice } from "./advice.js";

/** @import { Adviser } from "./hint.js" */
/** @import { MoveDraft } from "./move-draft.js" */
/** @import { PlaySession } from "./session.js" */

/** @param {string} lead @param {Child} rest */
const line = (lead, rest) => [h("strong", {}, lead), " ", rest];

/** @param {PlaySession} session @param {MoveDraft | undefined} draft @param {Adviser} hint @returns {Child} */
export function instruction(session, draft, hint) {
  const { game, mySeats, stalled } = session;
  if (stalled) return line("Your moves did not load.", "Trying again…");
  if (game.result) return line(`${winnerText(game, game.result)}.`, "");
  if (game.status === "waiting") return line("Not started.", "The game begins when every seat is taken.");
  if (!draft) return line(`${namesOf(game, game.to_act)} to play.`, h("span.muted", {}, lastMove(game, session)));
  if (hint.isLoading) return line("Working out a hint…", "A server's first one can take a minute.");
  const { suggestion } = hint;
  if (suggestion && !draft.piece) return line(hint.label, suggestedSteps(suggestion));
  const whose = mySeats.length > 1 ? `${nameOf(game, draft.player.seat)}: ` : "";
  const aiming = draft.piece && aimingAdvice(draft);
  if (draft.isFinish) return line(`${whose}Finishing Touches.`, aiming ?? touchesAdvice(game, draft));
  if (draft.isMaster) return line("Master.", aiming ?? masterAdvice(draft));
  return line(
    `${whose || "Your turn: "}${plural(draft.player.actions_left, "action")} left.`,
    aiming ?? lastOpponentMove(game, session) ?? turnAdvice(game, draft),
  );
}
