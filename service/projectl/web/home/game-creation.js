/** Making a game, and opening it. */

import { api } from "../api/client.js";
import { isRefusal } from "../api/failures.js";
import { withStoredKey } from "../api/idempotency.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { playerSeat, savedGames, savedPlayer } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";

/** @param {NewGame} body */
export function createGame(body) {
  const token = savedPlayer()?.token;
  return exclusively(() =>
    withStoredKey("create", body, async (idempotencyKey) =>
      enterGame(await api.createGame({ ...body, token, idempotencyKey })),
    ),
  );
}

/** The server never gives a guest these tokens again, so they are kept first. @param {CreatedGame} created */
export function enterGame(created) {
  saveTokens(created);
  location.hash = linkTo("game", created.game.id, { from: created.game.ply });
}

/** A token that a player has obtained names that player. @param {string | undefined} token */
function isFromPlayer(token) {
  const player = savedPlayer();
  return Boolean(player && token?.includes(player.id));
}

/** The tokens of the games that a player created here end with its key. This gets them again with the present one. */
export async function renewTokens() {
  const player = savedPlayer();
  for (const { id } of savedGames.all().filter(({ owner }) => isFromPlayer(owner))) {
    await api.getGameTokens(id, { token: player?.token }).then(saveTokens, (error) => {
      if (!isRefusal(error)) throw error;
    });
  }
}

/** @param {CreatedGame} created */
function saveTokens({ game, owner_token, invite_token, seat_tokens }) {
  const given = seat_tokens.flatMap((token, seat) => (token ? [[seat, token]] : []));
  const seats = { ...savedGames.get(game.id)?.seats, ...Object.fromEntries(given) };
  const isUnseated = playerSeat(game) === undefined;
  const ofPlayer = !isUnseated || isFromPlayer(owner_token);
  savedGames.save(game.id, {
    title: gameTitle(game),
    owner: owner_token,
    invite: invite_token,
    seats,
    ofPlayer,
    isUnseated,
  });
}
