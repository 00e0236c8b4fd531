/** Playing again with the same people. */

import { api } from "../api/client.js";
import { hasCode, isDenied } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { repeat } from "../api/timers.js";
import { offerSeconds } from "../game/clock-text.js";
import { expiryText } from "../game/timers.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { seatName } from "../ui/names.js";
import { redraw } from "../ui/render.js";
import { playerSeat, savedGames, saveSeat, seatsHeld } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";

/** @import { PlaySession } from "./session.js" */

const LOOK_MS = 2000;

/** @param {string} id Of the game before a rematch. */
export const lastGameLink = (id) => h("a.button", { href: linkTo("game", id) }, "Back to the last game");

export class Rematch {
  /** @type {{id: string, game?: Game, isGone?: boolean} | undefined} A guest cannot read a private one before joining. */
  #next;
  /** The offer in which the server has said that no seat waits for this screen. */
  #closed = "";

  /** @param {PlaySession} session */
  constructor(session) {
    this.session = session;
    this.#look();
    repeat(LOOK_MS, session.signal, () => this.#look());
    addEventListener("inboxchange", () => this.#look(), { signal: session.signal });
  }

  /** The finished game goes on naming an offer that has ended, so only the next game can tell. */
  get #state() {
    const { game, mySeats } = this.session;
    if (!game.rematch) return "none";
    if (this.#next?.id !== game.rematch) return "unknown";
    const { game: next, isGone } = this.#next;
    if (isGone) return "none";
    if (next && seatsHeld(next).length) return "joined";
    // Every seat moves up one place.
    const isOpen = this.#closed !== game.rematch && (!next || next.players.at(mySeats[0] - 1)?.reserved);
    return mySeats.length && isOpen ? "offered" : "others";
  }

  /** A new offer does not wait for the next look. */
  noteChange() {
    if (this.#state === "unknown") this.#look();
  }

  get isOffered() {
    return Boolean(this.session.game.result) && this.#state === "offered";
  }

  /** For the log, which the game's events leave at the offer. */
  get news() {
    return this.session.game.rematch && this.#state === "none" && "The rematch offer has ended";
  }

  button() {
    const { game, mySeats } = this.session;
    const [state, id] = [this.#state, game.rematch ?? ""];
    if (game.league) return null;
    if (state === "joined") return h("a.button.primary", { href: linkTo("game", id) }, "Go to the rematch");
    if (state === "others") {
      const { watch } = savedGames.get(game.id) ?? {};
      const mayWatch = watch || game.visibility !== "private";
      return mayWatch && h("a.button", { href: linkTo("game", id, { watch }) }, "Watch the rematch");
    }
    const label = state === "offered" ? "Join the rematch" : "Play again";
    return mySeats.length > 0 && h("button.primary", { onclick: () => this.#join() }, label);
  }

  banner() {
    const { game, events } = this.session;
    const offer = events.findLast(({ type }) => type === "rematch_offered");
    if (!offer || !this.isOffered) return null;
    const next = this.#next?.game;
    const news = h("span", { role: "alert" }, seatName(game, offer.seat ?? 0), " offers a rematch.");
    return h(
      "p.banner",
      {},
      h("span.offer", {}, news, next && expiryText(next)),
      h("button.primary", { onclick: () => this.#join() }, "Accept"),
      h("button", { onclick: () => this.#decline(game.rematch ?? "") }, "Decline"),
    );
  }

  /** Naming the offer keeps a late press from making a new one. */
  #join() {
    const offer = this.isOffered ? this.session.game.rematch : null;
    return this.#answer(offer, () => rematch(this.session, offer ?? undefined));
  }

  /** @param {string} offer */
  #decline(offer) {
    const { id, mySeats } = this.session;
    return this.#answer(offer, () => api.declineRematch(id, { ...this.session.credentials(mySeats[0]), offer }));
  }

  /** @param {string | null} offer @param {() => Promise<unknown>} send */
  async #answer(offer, send) {
    await exclusively(send).catch((error) => {
      if (!offer || !hasCode(error, "no_invitation", "not_found", "seat_taken")) throw error;
      this.#closed = offer;
      this.session.notify("That offer has ended, or has been answered on another device.", "info");
    });
    await this.#look();
  }

  /** An offer can end until its game has started. */
  async #look() {
    const id = this.session.game.rematch;
    const known = this.#next?.id === id ? this.#next : undefined;
    if (!id || known?.isGone || (known?.game && known.game.status !== "waiting")) return;
    try {
      this.#next = { id, game: (await fetchGame(id, { isBackground: true })).game };
    } catch (error) {
      if (hasCode(error, "not_found")) this.#next = { id, isGone: true };
      else if (isDenied(error)) this.#next = { id };
    }
    redraw();
  }
}

/** Every seat at this screen takes its place in the next game. Asking again gives the same seat and token. @param {PlaySession} session @param {string} [offer] */
async function rematch(session, offer) {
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
        offer,
      })
      .catch((error) => {
        // The player has already accepted the invitation, or has joined with another key.
        if (!(seat === own && next && hasCode(error, "seat_taken"))) throw error;
      });
    if (!joined) continue;
    next = joined.game.id;
    if (seat !== own) saveSeat(next, "seats", joined.seat, joined.token);
    savedGames.save(next, {
      title: gameTitle(joined.game),
      owner,
      invite,
      ofPlayer: own !== undefined,
      rematchOf: game.id,
    });
  }
  location.hash = linkTo("game", next);
}
