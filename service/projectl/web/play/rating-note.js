/** What a rated game did to the signed-in player's rating. */

import { inbox } from "../api/inbox.js";
import { ratingText } from "../players/player-list.js";
import { h } from "../ui/dom.js";
import { signed } from "../ui/format.js";
import { playerSeat } from "../ui/storage.js";

export class RatingNote {
  /** @type {PlayerProfile | undefined} As it was when this screen first saw the game running. */
  #before;

  /** @param {Game} game */
  draw(game) {
    const now = inbox.profile;
    if (!game.rated || game.unrated_because || !now || playerSeat(game) === undefined) return null;
    if (!game.result) return void (this.#before ??= now);
    const before = this.#before;
    if (before?.rated_games === now.rated_games) return null;
    // If other games have ended meanwhile, the difference is not this one's alone.
    const isOnly = before?.rated_games === now.rated_games - 1;
    const change = isOnly && ` (${signed(Math.round(now.rating) - Math.round(before.rating))})`;
    return [" ", h("strong", {}, `Your rating is now ${ratingText(now)}`, change, ".")];
  }
}
