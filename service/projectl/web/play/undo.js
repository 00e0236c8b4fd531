/** Undo, redo and the request for consent. */

import { api } from "../api/client.js";
import { currentMoves, lastUndo } from "../game/history.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { iconButton } from "../ui/widgets.js";

/** @import { PlaySession } from "./session.js" */

/** @param {PlaySession} session */
export function undoButtons(session) {
  const { game, events, mySeats } = session;
  if (game.undo === "off" || game.status === "waiting" || session.animating) return null;
  if (game.result && game.undo !== "free") return null;
  // Undo acts for the person on screen. After the end nobody is, so it acts for whoever here moved last.
  const seats = game.result ? mySeats : [session.seat];
  const mover = currentMoves(events).findLast(({ seat }) => seats.includes(seat))?.seat;
  const undoer = lastUndo(events)?.seat;
  const redoer = undoer !== undefined && (mySeats.includes(undoer) ? undoer : game.undo === "free" && mySeats[0]);
  const redo = () => session.submit(() => api.redo(session.id, session.credentials(redoer || 0)));
  return [
    iconButton("undo", "Undo", () => undo(session, mover ?? 0), { "aria-disabled": mover === undefined }),
    // It keeps its place, or the other buttons would move under the next press.
    iconButton("redo", "Redo", redo, { "aria-disabled": redoer === false }),
  ];
}

/** At a shared screen, for the person whose move has just handed the screen on. @param {PlaySession} session @param {number} seat */
export function undoLastMoveButton(session, seat) {
  const { game, events, mySeats } = session;
  if (game.undo === "off" || game.result || !mySeats.includes(seat)) return null;
  return (
    currentMoves(events).at(-1)?.seat === seat &&
    h("button.chip", { onclick: () => undo(session, seat) }, "Undo last move")
  );
}

/** @param {PlaySession} session @param {number} seat */
function undo(session, seat) {
  return session.submit(() => api.undo(session.id, session.credentials(seat)));
}

/** @param {PlaySession} session */
export function undoBanner(session) {
  const { game, mySeats } = session;
  if (!game.undo_request) return null;
  const { seat: asker, to_ply, waiting_for } = game.undo_request;
  const asked = waiting_for.find((seat) => mySeats.includes(seat));
  const credentials = session.credentials(asked ?? asker);
  // Naming the ply accepts the request on the screen, and not one that has replaced it.
  const accept = () => session.submit(() => api.acceptUndo(game.id, { ...credentials, to_ply }));
  const decline = () => session.submit(() => api.declineUndo(game.id, credentials));
  return h(
    "div.banner",
    { "data-subject": `${asker} ${to_ply}` },
    h(
      "p",
      { role: "alert" },
      seatName(game, asker),
      ` asks to undo ${plural(game.ply - to_ply, "action")}.`,
      asked === undefined && [
        " Waiting for ",
        waiting_for.length > 1 ? plural(waiting_for.length, "answer") : seatName(game, waiting_for[0]),
        ".",
      ],
    ),
    asked === undefined
      ? mySeats.includes(asker) && h("button", { onclick: decline }, "Withdraw")
      : [h("button.primary", { onclick: accept }, "Accept"), h("button", { onclick: decline }, "Decline")],
  );
}
