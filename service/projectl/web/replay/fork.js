/** A new game that plays on from a ply. */

import { availableBots } from "../api/catalog.js";
import { api } from "../api/client.js";
import { withStoredKey } from "../api/idempotency.js";
import { enterGame } from "../home/game-creation.js";
import { seatChoices, seatRows } from "../home/seat-form.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { playerSeat, savedName, savedPlayer } from "../ui/storage.js";
import { copyComments, hasOwnComments } from "./comments.js";

/** @import { GameSession } from "../game/session.js" */

const STAND_IN = "expert";

/** While a game that counts is on, a fork would be a way to get hints for it. @param {Game} game */
export const mayFork = ({ rated, league, status }) => status === "finished" || !(rated || league);

/** @param {GameSession} session @param {Game} position @param {number} [alone] A seat to play alone against bots. */
export async function forkGame(session, { ply, to_act }, alone) {
  const { id, token } = session;
  // The record still names the bots of an imported game.
  const record = await api.getRecord(id, { token });
  const seats = record.seats.map(({ name, bot }) =>
    bot && availableBots().some((each) => each.name === bot)
      ? { kind: bot, name: savedName() }
      : { kind: "here", name: name ?? "" },
  );
  for (const seat of seats) if (alone !== undefined && seat.kind === "here") seat.kind = STAND_IN;
  // A private game that the player only watches is forked with its own token, which cannot seat a player.
  const asPlayer = token !== undefined && token === savedPlayer()?.token;
  const own = seats.some(({ kind }) => kind === "here") ? playerSeat(session.game) : (alone ?? to_act[0] ?? 0);
  if (own !== undefined) seats[own].kind = asPlayer ? "me" : "here";
  const agreed = await openDialog(`Play on from move ${ply}`, (answer) =>
    h(
      "form.stack",
      { onsubmit: () => answer(true) },
      h(
        "p.muted",
        {},
        "This starts a new game. The old one stays as it is.",
        hasOwnComments(session, ply) && " Your comments up to here are copied to the new game, in this browser only.",
      ),
      seatRows(seats, asPlayer),
      h("div.buttons", {}, h("button.primary", {}, "Start")),
    ),
  );
  if (!agreed) return;
  const body = /** @type {const} */ ({
    ply,
    seats: seatChoices(seats),
    undo: "consent",
    turn_seconds: null,
    clock: null,
  });
  await withStoredKey(`fork.${id}`, body, async (idempotencyKey) => {
    const created = await api.forkGame(id, { ...body, token, idempotencyKey });
    enterGame(created);
    copyComments(session, created.game);
  });
}
