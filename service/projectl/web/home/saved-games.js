/** "Your games": the games that this browser remembers, as they stand on the server now. */

import { fetchGame } from "../api/feed.js";
import { hasCode, request } from "../api/http.js";
import { isToAct } from "../game/board.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime, gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { savedGames, seatsHeld, seatToken } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { gameSummary, listRow } from "./game-list.js";

/** @import { GameEntry } from "../ui/storage.js" */
/** @typedef {Game | "deleted" | "private" | undefined} Lookup Undefined until the server has answered. */

const PAGE_SIZE = 10;

export class SavedGameList {
  /** @type {Map<string, Lookup>} */
  #lookups = new Map();
  #shown = PAGE_SIZE;

  load() {
    const entries = savedGames.all().slice(0, this.#shown);
    return Promise.all(entries.map(({ id }) => this.#lookUp(id)));
  }

  draw() {
    const entries = savedGames.all();
    if (!entries.length) return h("p.muted", {}, "Games that you start or join wait for you here.");
    const more = () => {
      this.#shown += PAGE_SIZE;
      return this.load();
    };
    return h(
      "ul.list",
      {},
      entries.slice(0, this.#shown).map((entry) => this.#row(entry)),
      entries.length > this.#shown && h("li", {}, h("button.quiet", { onclick: more }, "More of your games")),
    );
  }

  /** @param {string} id */
  async #lookUp(id) {
    try {
      this.#lookups.set(id, (await fetchGame(id, true)).game);
    } catch (error) {
      if (hasCode(error, "not_found")) this.#lookups.set(id, "deleted");
      else if (hasCode(error, "unauthorized", "forbidden")) this.#lookups.set(id, "private");
    }
    return this.#lookups.get(id);
  }

  /** @param {GameEntry} entry */
  #row(entry) {
    const lookup = this.#lookups.get(entry.id);
    const game = typeof lookup === "object" ? lookup : undefined;
    const [label, urgent] = statusOf(entry, lookup);
    return listRow(
      entry.id,
      linkTo(entry.imported ? "replay" : "game", entry.id),
      game ? gameTitle(game) : entry.title,
      [game && gameSummary(game), dateTime(entry.seen)].filter(Boolean).join(" · "),
      label && h("span.chip", { class: urgent && "warm" }, label),
      iconButton("close", "Forget", async () => forget(entry, await this.#lookUp(entry.id))),
    );
  }
}

/** @param {GameEntry} entry @param {Lookup} game @returns {[string, boolean?]} */
function statusOf({ imported }, game) {
  if (typeof game !== "object") return [game === "deleted" ? "Deleted" : game ? "No access" : ""];
  if (imported) return ["Record"];
  if (game.status === "waiting") return ["Waiting"];
  const seats = seatsHeld(game);
  if (game.rematch && seats.length && !savedGames.get(game.rematch)) return ["Rematch offered", true];
  if (game.result) return ["Finished"];
  return seats.some((seat) => isToAct(game, seat)) ? ["Your turn", true] : ["Playing"];
}

/** Forgetting alone would leave others waiting at a dead table, so this offers a way out first. @param {GameEntry} entry @param {Lookup} game */
async function forget({ id, owner }, game) {
  if (game === "deleted") return savedGames.remove(id);
  const live = typeof game === "object" && !game.result ? game : undefined;
  const seats = live ? seatsHeld(live).filter((seat) => !live.players[seat].out) : [];
  const waiting = live?.status === "waiting";
  /** @type {[string, () => unknown][]} */
  const ways = [];
  // If its owner only left a waiting game, the game would stay in the public list.
  if (seats.length && !(waiting && owner))
    ways.push([waiting ? "Leave and forget" : "Resign and forget", () => giveUpSeats(id, seats, waiting)]);
  if (owner) ways.push(["Delete for everyone", () => deleteSavedGame(id)]);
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
  const path = waiting ? "/v1/games/{game_id}/leave" : "/v1/games/{game_id}/resign";
  for (const seat of seats) {
    await request("post", path, { path: { game_id: id }, token: seatToken(id, seat), body: {} }).catch((error) => {
      if (!hasCode(error, "game_over", "not_found", "unauthorized")) throw error;
    });
  }
}

/** Deletes a game that this browser owns, and forgets it. @param {string} id */
export async function deleteSavedGame(id) {
  const parts = { path: { game_id: id }, token: savedGames.get(id)?.owner };
  await request("delete", "/v1/games/{game_id}", parts).catch((error) => {
    // A repeated request finds the game already gone.
    if (!hasCode(error, "not_found")) throw error;
  });
  savedGames.remove(id);
}
