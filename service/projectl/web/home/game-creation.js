/** Making a game, and opening it. */

import { request } from "../api/http.js";
import { withStoredKey } from "../api/idempotency.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { playerSeat, savedGames, savedPlayer } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";

/** @param {NewGame} body */
export function createGame(body) {
  const parts = { body, token: savedPlayer()?.token };
  return exclusively(() =>
    withStoredKey("create", body, async (headers) =>
      enterGame(await request("post", "/v1/games", { ...parts, headers })),
    ),
  );
}

/** The server never gives these tokens again, so they are kept before anything else. @param {CreatedGame} created */
export function enterGame({ game, owner_token, invite_token, seat_tokens }) {
  const seats = Object.fromEntries(seat_tokens.flatMap((token, seat) => (token ? [[seat, token]] : [])));
  const ofPlayer = playerSeat(game) !== undefined;
  savedGames.save(game.id, { title: gameTitle(game), owner: owner_token, invite: invite_token, seats, ofPlayer });
  location.hash = linkTo("game", game.id, { from: game.ply });
}
