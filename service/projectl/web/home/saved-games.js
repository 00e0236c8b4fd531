/** "Your games": the player's games and those that this browser remembers, as they stand on the server now. */

import { api, background } from "../api/client.js";
import { hasCode, isDenied } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { isInvitation } from "../api/inbox.js";
import { isToAct } from "../game/board.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { gameHeading } from "../ui/names.js";
import { savedGames, savedPlayer, seatsHeld, seatToken } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { gameList, gameSummary, listRow } from "./game-list.js";

/** @import { GameEntry } from "../ui/storage.js" */
/** @typedef {Game | "deleted" | "private" | undefined} Lookup Undefined until the server has answered. */

const PAGE_SIZE = 10;

export class SavedGameList {
  /** @type {Map<string, Lookup>} */
  #lookups = new Map();
  #shown = PAGE_SIZE;

  #ofPlayer = gameList(async (cursor) => {
    const token = savedPlayer()?.token;
    if (!token) return { games: [], next_cursor: null };
    return background.listMyGames({ token, cursor, limit: PAGE_SIZE });
  });

  load() {
    const entries = this.#entries().slice(0, this.#shown);
    return Promise.allSettled([this.#ofPlayer.load(), ...entries.map(({ id }) => this.#lookUp(id))]);
  }

  /** Those that the server does not list for the player. */
  #entries() {
    return savedGames
      .all()
      .filter(({ id, ofPlayer }) => !ofPlayer && !this.#ofPlayer.items.some((game) => game.id === id));
  }

  draw() {
    const entries = this.#entries();
    const games = this.#ofPlayer.items.filter((game) => !isInvitation(game));
    if (!entries.length && !games.length) return h("p.muted", {}, "Games that you start or join wait for you here.");
    const more = async () => {
      this.#shown += PAGE_SIZE;
      if (this.#ofPlayer.hasMore) await this.#ofPlayer.loadMore();
      return this.load();
    };
    return h(
      "ul.list",
      {},
      games.map((game) =>
        listRow(game.id, linkTo("game", game.id), gameHeading(game), gameSummary(game), chip(statusOf(game))),
      ),
      entries.slice(0, this.#shown).map((entry) => this.#row(entry)),
      (entries.length > this.#shown || this.#ofPlayer.hasMore) &&
        h("li", {}, h("button.quiet", { onclick: more }, "More of your games")),
    );
  }

  /** @param {string} id */
  async #lookUp(id) {
    try {
      this.#lookups.set(id, (await fetchGame(id, { isBackground: true })).game);
    } catch (error) {
      if (hasCode(error, "not_found")) this.#lookups.set(id, "deleted");
      else if (isDenied(error)) this.#lookups.set(id, "private");
    }
    return this.#lookups.get(id);
  }

  /** @param {GameEntry} entry */
  #row(entry) {
    const lookup = this.#lookups.get(entry.id);
    const game = typeof lookup === "object" ? lookup : undefined;
    return listRow(
      entry.id,
      linkTo(entry.imported ? "replay" : "game", entry.id),
      game ? gameHeading(game) : entry.title,
      [game && gameSummary(game), dateTime(entry.seen)].filter(Boolean).join(" · "),
      chip(statusOf(lookup, entry)),
      iconButton("close", "Forget", async () => forget(entry, await this.#lookUp(entry.id))),
    );
  }
}

/** @param {[string, boolean?]} status */
const chip = ([label, urgent]) => label && h("span.chip", { class: urgent && "warm" }, label);

/** @param {Lookup} game @param {GameEntry} [entry] @returns {[string, boolean?]} */
function statusOf(game, entry) {
  if (typeof game !== "object") return [game === "deleted" ? "Deleted" : game ? "No access" : ""];
  if (entry?.imported) return ["Record"];
  if (game.status === "waiting") return ["Waiting"];
  const seats = seatsHeld(game);
  if (entry && game.rematch && seats.length && !savedGames.get(game.rematch)) return ["Rematch offered", true];
  if (game.result) return ["Finished"];
  return seats.some((seat) => isToAct(game, seat)) ? ["Your turn", true] : ["Playing"];
}

/** Forgetting alone would leave others waiting at a dead table, so this offers a way out first. @param {GameEntry} entry @param {Lookup} game */
async function forget({ id, owner }, game) {
  if (game === "deleted") return savedGames.remove(id);
  const live = typeof game === "object" && !game.result ? game : undefined;
  const seats = live ? seatsHeld(live).filter((seat) => seatToken(id, seat) && !live.players[seat].out) : [];
  const waiting = live?.status === "waiting";
  /** @type {[string, () => unknown][]} */
  const ways = [];
  // If its owner only left a waiting game, the game would stay in the public list.
  if (seats.length && !(waiting && owner))
    ways.push([waiting ? "Leave and forget" : "Resign and forget", () => giveUpSeats(id, seats, waiting)]);
  if (owner && !(typeof game === "object" && isPermanent(game)))
    ways.push(["Delete for everyone", () => deleteSavedGame(id, owner)]);
  ways.push([ways.length ? "Only forget" : "Forget", () => undefined]);
  const way = await openDialog("Forget this game?", (answer) => [
    h(
      "p",
      {},
      "This browser loses its link to the game, and its seats there, for good.",
      live && ways.length > 1 && " The game is not over. If you only forget it, the others go on waiting for you.",
    ),
    h(
      "div.buttons",
      {},
      ways.map(([label, act], index) =>
        h("button", { class: live && !index && "primary", onclick: () => answer(act) }, label),
      ),
      h("button", { onclick: () => answer(undefined) }, "Cancel"),
    ),
  ]);
  if (!way) return;
  await way();
  savedGames.remove(id);
}

/** @param {string} id @param {number[]} seats @param {boolean} waiting */
async function giveUpSeats(id, seats, waiting) {
  for (const seat of seats) {
    await api[waiting ? "leaveGame" : "resign"](id, { token: seatToken(id, seat) }).catch((error) => {
      if (!hasCode(error, "game_over", "not_found", "unauthorized", "banned")) throw error;
    });
  }
}

/** @param {Game} game */
export const isPermanent = ({ rated, league, status }) => (rated || league !== null) && status !== "waiting";

/** Deletes a game, and forgets it. @param {string} id @param {string} token The owner's. */
export async function deleteSavedGame(id, token) {
  await api.deleteGame(id, { token }).catch((error) => {
    // Another device may have deleted it.
    if (!hasCode(error, "not_found")) throw error;
  });
  savedGames.remove(id);
}
