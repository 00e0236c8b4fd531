/** Taking a game elsewhere: into a file, or into a new game that plays on from a ply. */

import { availableBots } from "../api/catalog.js";
import { request } from "../api/http.js";
import { withStoredKey } from "../api/idempotency.js";
import { enterGame } from "../home/game-creation.js";
import { seatChoices, seatRows } from "../home/seat-form.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { savedName, savedPlayer } from "../ui/storage.js";

/** @import { GameFeed } from "../api/feed.js" */

/** @param {GameFeed} feed */
const recordOf = ({ path, token }) => request("get", "/v1/games/{game_id}/record", { path, token });

/** @param {GameFeed} feed */
export async function download(feed) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(await recordOf(feed)), "\n"], { type: "application/json" }));
  link.download = `projectl-${feed.game.id.slice(0, 8)}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {GameFeed} feed @param {Game} position */
export async function forkGame(feed, { ply, to_act }) {
  // The record still names the bots of an imported game.
  const seats = (await recordOf(feed)).seats.map(({ name, bot }) =>
    bot && availableBots().some((each) => each.name === bot)
      ? { kind: bot, name: savedName() }
      : { kind: "here", name: name ?? "" },
  );
  if (seats.every(({ kind }) => kind !== "here")) seats[to_act[0] ?? 0].kind = "here";
  // A private game that the player only watches is forked with its own token, which cannot seat a player.
  const asPlayer = feed.token !== undefined && feed.token === savedPlayer()?.token;
  const agreed = await openDialog(`Play on from move ${ply}`, (answer) =>
    h(
      "form.stack",
      { onsubmit: () => answer(true) },
      h("p.muted", {}, "This starts a new game. The old one stays as it is."),
      seatRows(seats, asPlayer),
      h("div.buttons", {}, h("button.primary", {}, "Start")),
    ),
  );
  if (!agreed) return;
  const body = /** @type {const} */ ({ ply, seats: seatChoices(seats), undo: "consent", turn_seconds: null });
  await withStoredKey(`fork.${feed.game.id}`, body, async (headers) =>
    enterGame(await request("post", "/v1/games/{game_id}/fork", { path: feed.path, token: feed.token, body, headers })),
  );
}
