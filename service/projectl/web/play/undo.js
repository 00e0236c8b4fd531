/** Undo, redo and the request for consent. */

import { call } from "../api/http.js";
import { h } from "../page/dom.js";
import { named, tool } from "../page/widgets.js";
import { counted, namesOf } from "../page/words.js";
import { lastUndo, standingMoves } from "../table/history.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
export function undoButtons(sitting) {
  const { game, events, held } = sitting;
  if (game.undo === "off" || sitting.pacing || (game.result && game.undo !== "free")) return null;
  const mover = standingMoves(events).findLast(({ seat }) => held.includes(seat ?? -1))?.seat;
  const undoer = lastUndo(events)?.seat;
  const redoer = undoer !== undefined && (held.includes(undoer) ? undoer : game.undo === "free" && held[0]);
  const undo = () =>
    sitting.change(() => call("post", "/v1/games/{game_id}/undo", { ...sitting.as(mover ?? 0), body: {} }));
  const redo = () =>
    sitting.change(() => call("post", "/v1/games/{game_id}/redo", { ...sitting.as(redoer || 0), body: {} }));
  return [
    tool("undo", "Undo", undo, { "aria-disabled": mover === undefined }),
    redoer !== false && tool("redo", "Redo", redo),
  ];
}

/** @param {Sitting} sitting */
export function undoBanner(sitting) {
  const { game, held } = sitting;
  if (!game.undo_request) return null;
  const { seat: asker, to_ply, waiting_for } = game.undo_request;
  const asked = waiting_for.find((seat) => held.includes(seat));
  // Naming the ply accepts the request on the screen, and not one that has replaced it.
  const parts = { ...sitting.as(asked ?? asker), body: { to_ply } };
  const accept = () => sitting.change(() => call("post", "/v1/games/{game_id}/undo/accept", parts));
  const decline = () => sitting.change(() => call("post", "/v1/games/{game_id}/undo/decline", { ...parts, body: {} }));
  return h(
    "div.banner",
    {},
    h(
      "p",
      { role: "alert" },
      named(game.players[asker].name),
      ` asks to undo ${counted(game.ply - to_ply, "action")}. Waiting for ${namesOf(game, waiting_for)}.`,
    ),
    asked === undefined
      ? held.includes(asker) && h("button", { onclick: decline }, "Withdraw")
      : [h("button.primary", { onclick: accept }, "Accept"), h("button", { onclick: decline }, "Decline")],
  );
}
