/** Undo, redo and the request for consent. */

import { request } from "../api/http.js";
import { h } from "../ui/dom.js";
import { playerName, iconButton } from "../ui/widgets.js";
import { plural, namesOf } from "../ui/format.js";
import { lastUndo, currentMoves } from "../game/history.js";

/** @import { GameSession } from "./session.js" */

/** @param {GameSession} session */
export function undoButtons(session) {
  const { game, events, mySeats } = session;
  if (game.undo === "off" || session.animating || (game.result && game.undo !== "free")) return null;
  const mover = currentMoves(events).findLast(({ seat }) => mySeats.includes(seat ?? -1))?.seat;
  const undoer = lastUndo(events)?.seat;
  const redoer = undoer !== undefined && (mySeats.includes(undoer) ? undoer : game.undo === "free" && mySeats[0]);
  const undo = () =>
    session.submit(() => request("post", "/v1/games/{game_id}/undo", { ...session.credentials(mover ?? 0), body: {} }));
  const redo = () =>
    session.submit(() =>
      request("post", "/v1/games/{game_id}/redo", { ...session.credentials(redoer || 0), body: {} }),
    );
  return [
    iconButton("undo", "Undo", undo, { "aria-disabled": mover === undefined }),
    redoer !== false && iconButton("redo", "Redo", redo),
  ];
}

/** @param {GameSession} session */
export function undoBanner(session) {
  const { game, mySeats } = session;
  if (!game.undo_request) return null;
  const { seat: asker, to_ply, waiting_for } = game.undo_request;
  const asked = waiting_for.find((seat) => mySeats.includes(seat));
  // Naming the ply accepts the request on the screen, and not one that has replaced it.
  const parts = { ...session.credentials(asked ?? asker), body: { to_ply } };
  const accept = () => session.submit(() => request("post", "/v1/games/{game_id}/undo/accept", parts));
  const decline = () =>
    session.submit(() => request("post", "/v1/games/{game_id}/undo/decline", { ...parts, body: {} }));
  return h(
    "div.banner",
    {},
    h(
      "p",
      { role: "alert" },
      playerName(game.players[asker].name),
      ` asks to undo ${plural(game.ply - to_ply, "action")}. Waiting for ${namesOf(game, waiting_for)}.`,
    ),
    asked === undefined
      ? mySeats.includes(asker) && h("button", { onclick: decline }, "Withdraw")
      : [h("button.primary", { onclick: accept }, "Accept"), h("button", { onclick: decline }, "Decline")],
  );
}
