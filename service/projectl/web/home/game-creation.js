/** Making a game, and sitting down at it. */

import { request } from "../api/http.js";
import { linkTo } from "../ui/links.js";
import { savedGames } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";
import { gameTitle } from "../ui/format.js";

/** @param {NewGame} body */
export function createGame(body) {
  return exclusively(async () => enterGame(await request("post", "/v1/games", { body })));
}

/** The server never gives these tokens again, so they are kept before anything else. @param {CreatedGame} created */
export function enterGame({ game, owner_token, invite_token, seat_tokens }) {
  const seats = Object.fromEntries(seat_tokens.flatMap((token, seat) => (token ? [[seat, token]] : [])));
  savedGames.save(game.id, { title: gameTitle(game), owner: owner_token, invite: invite_token, seats });
  location.hash = linkTo("game", game.id, { from: game.ply });
}

/** A new deal at a table like this one. The seats of people elsewhere are left open. @param {Game} game @param {number[]} mySeats */
export function playAgain({ players, mode, difficulty, rules, undo, turn_seconds, visibility }, mySeats) {
  const seats = players.map(({ seat, name, bot }) =>
    bot ? { name, bot } : mySeats.includes(seat) ? { name } : { open: true },
  );
  return createGame(/** @type {NewGame} */ ({ seats, mode, difficulty, rules, undo, turn_seconds, visibility }));
}
