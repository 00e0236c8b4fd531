/** Playing again with the same people. */

import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { inbox } from "../api/inbox.js";
import { repeat } from "../api/timers.js";
import { offerSeconds } from "../game/clock-text.js";
import { expiryText } from "../game/timers.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { seatName } from "../ui/names.js";
import { redraw } from "../ui/render.js";
import { playerSeat, savedGames, saveSeat } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";

/** @import { PlaySession } from "./session.js" */

const LOOK_MS = 2000;

export class Rematch {
  /** @type {Game | undefined} The next game, if this browser may read it. */
  #next;
  /** @type {string | undefined} The id of one that has gone. The finished game still names it. */
  #gone;

  /** @param {PlaySession} session */
  constructor(session) {
    this.session = session;
    this.#look();
    repeat(LOOK_MS, session.signal, () => this.#look());
  }

  get #id() {
    const { rematch } = this.session.game;
    return rematch === this.#gone ? null : rematch;
  }

  get isOffered() {
    const { game, mySeats } = this.session;
    return Boolean(this.#id && game.result && mySeats.length && !hasJoined(game));
  }

  button() {
    const { game, mySeats } = this.session;
    const id = this.#id;
    if (game.league) return null;
    if (!mySeats.length) {
      const { watch } = savedGames.get(game.id) ?? {};
      const mayWatch = watch || game.visibility !== "private";
      return id && mayWatch && h("a.button", { href: linkTo("game", id, { watch }) }, "Watch the rematch");
    }
    const label = !id ? "Play again" : hasJoined(game) ? "Go to the rematch" : "Join the rematch";
    return h("button.primary", { onclick: () => exclusively(() => rematch(this.session)) }, label);
  }

  banner() {
    const { game, events } = this.session;
    const offer = events.findLast(({ type }) => type === "rematch_offered");
    if (!offer || !this.isOffered) return null;
    const news = h("span", { role: "alert" }, seatName(game, offer.seat ?? 0), " offers a rematch.");
    return h("p.banner", {}, h("span", {}, news, this.#next?.id === this.#id && expiryText(this.#next)));
  }

  /** An offer can expire or be deleted until its game has started. */
  async #look() {
    const id = this.#id;
    if (!id || (this.#next?.id === id && this.#next.status !== "waiting")) return;
    try {
      this.#next = (await fetchGame(id, { isBackground: true })).game;
    } catch (error) {
      if (hasCode(error, "not_found")) this.#gone = id;
    }
    redraw();
  }
}

/** For a player, an offer is an invitation to the next game. @param {Game} game */
function hasJoined(game) {
  if (playerSeat(game) !== undefined) return !inbox.invitations.some(({ id }) => id === game.rematch);
  return Object.keys(savedGames.get(game.rematch ?? "")?.seats ?? {}).length > 0;
}

/** Every seat at this screen takes its place in the next game. Asking again gives the same seat and token. @param {PlaySession} session */
async function rematch(session) {
  const { game, mySeats } = session;
  // The next game has the same owner token and invite token.
  const { owner, invite } = savedGames.get(game.id) ?? {};
  const own = playerSeat(game);
  let next = game.rematch ?? "";
  for (const seat of mySeats) {
    const joined = await api
      .rematch(game.id, {
        ...session.credentials(seat),
        expires_in: offerSeconds(game),
      })
      .catch((error) => {
        // The player has already accepted the invitation, or has joined with another key.
        if (!(seat === own && next && hasCode(error, "seat_taken"))) throw error;
      });
    if (!joined) continue;
    next = joined.game.id;
    if (seat !== own) saveSeat(next, "seats", joined.seat, joined.token);
    savedGames.save(next, { title: gameTitle(joined.game), owner, invite, ofPlayer: own !== undefined });
  }
  location.hash = linkTo("game", next);
}
