/** What the page of a waiting game shows that the Game does not hold: who is there, and the owner's invitation. */

import { background } from "../api/client.js";
import { ignoreFailure } from "../api/failures.js";
import { repeat } from "../api/timers.js";
import { redraw, run } from "../ui/render.js";
import { savedGames, savedPlayer } from "../ui/storage.js";

/** @import { GameSession } from "../game/session.js" */

const LOOK_MS = 5000;

export class LobbyFacts {
  /** @type {PlayerProfile[]} The other players who sit here or are invited. */
  others = [];
  /** @type {string | undefined} */
  #invite;
  #session;

  /** @param {GameSession} session */
  constructor(session) {
    this.#session = session;
    run(() => this.#look());
    repeat(LOOK_MS, session.signal, () => this.#look());
  }

  get inviteToken() {
    return savedGames.get(this.#session.id)?.invite ?? this.#invite;
  }

  async #look() {
    const { game, gone } = this.#session;
    if (gone || game.status !== "waiting") return;
    await Promise.all([this.#readOthers(), this.#readInvite()].map((reading) => reading.catch(ignoreFailure)));
    redraw();
  }

  async #readOthers() {
    const { game } = this.#session;
    const names = game.players.flatMap(({ player }) => (player && player !== savedPlayer()?.name ? player : []));
    this.others = await Promise.all(names.map((name) => background.getPlayer(name, { include: "playing" })));
  }

  /** Only the device that created the game got it then, but the server gives it to the creating player again. */
  async #readInvite() {
    const { id, you, token } = this.#session;
    if (this.inviteToken || !you?.owner || token !== savedPlayer()?.token) return;
    this.#invite = (await background.getGameTokens(id, { token })).invite_token;
  }
}
