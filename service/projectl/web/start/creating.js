/** Making a game, and sitting down at it. */

import { call } from "../api/http.js";
import { linkTo } from "../page/links.js";
import { myGames } from "../page/memory.js";
import { alone } from "../page/widgets.js";
import { gameTitle } from "../page/words.js";

/** @param {NewGame} body */
export function createGame(body) {
  return alone(async () => sitDown(await call("post", "/v1/games", { body })));
}

/** The server never gives these tokens again, so they are kept before anything else. @param {CreatedGame} created */
export function sitDown({ game, owner_token, invite_token, seat_tokens }) {
  const seats = Object.fromEntries(seat_tokens.flatMap((token, seat) => (token ? [[seat, token]] : [])));
  myGames.keep(game.id, { title: gameTitle(game), owner: owner_token, invite: invite_token, seats });
  location.hash = linkTo("game", game.id, { from: game.ply });
}

/** A new deal at a table like this one. The seats of people elsewhere are left open. @param {Game} game @param {number[]} held */
export function playAgain({ players, mode, difficulty, rules, undo, turn_seconds, visibility }, held) {
  const seats = players.map(({ seat, name, bot }) =>
    bot ? { name, bot } : held.includes(seat) ? { name } : { open: true },
  );
  return createGame(/** @type {NewGame} */ ({ seats, mode, difficulty, rules, undo, turn_seconds, visibility }));
}
