/** A live game whose seats are those that this browser has stored, as a guest or as the signed-in player. */

import { inbox } from "../api/inbox.js";
import { noteShown } from "../players/awaited-games.js";
import { gameTitle } from "../ui/format.js";
import { actingToken, savedGames, seatsHeld } from "../ui/storage.js";
import { dropFreedSeats } from "./freed-seats.js";
import { LobbyFacts } from "./lobby-facts.js";
import { PlaySession } from "./session.js";

export class SavedSession extends PlaySession {
  lobby = new LobbyFacts(this);
  /** How far the log has been checked for changes of seat. */
  #checked = { version: 0, resets: 0 };

  /** A player owns a game on every device, which only the server can tell. */
  get ownerToken() {
    return savedGames.get(this.id)?.owner ?? (this.you?.owner ? this.token : undefined);
  }

  /** @override @param {Game} game */
  seatsIn(game) {
    return seatsHeld(game);
  }

  /** @override @param {number} seat */
  credentials(seat) {
    return { token: actingToken(this.game, seat) };
  }

  /** "Your games" lists a saved game only once it has a title. @override @param {number} [seat] */
  sync(seat) {
    const [entry, title] = [savedGames.get(this.id), gameTitle(this.latest)];
    if (entry && entry.title !== title) savedGames.save(this.id, { title });
    if (entry?.rematchOf && this.latest.status !== "waiting") savedGames.save(this.id, { rematchOf: undefined });
    return super.sync(seat);
  }

  /** @override @protected */
  async beforeShowing() {
    inbox.noteProgress(this.latest);
    if (!this.gone) noteShown(this.latest);
    const { events, resets } = this.feed;
    const version = events.length;
    const news = events.slice(resets === this.#checked.resets ? this.#checked.version : 0);
    // The player's seat is found by its name, and the player's own feed says nothing of a new one.
    if (news.some(({ type }) => type === "renamed")) inbox.refresh();
    const tell = () => this.busy || this.notify("Your seat has been freed, so you are no longer in this game.", "info");
    if (!this.gone) await dropFreedSeats(this.id, news, tell);
    this.#checked = { version, resets };
  }
}
