/** "Your games": the player's games and those that this browser remembers, as they stand on the server now. */

import { background } from "../api/client.js";
import { hasCode, isDenied } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { inbox, isInvitation } from "../api/inbox.js";
import { noteRead } from "../players/awaited-games.js";
import { hasWrittenComments } from "../replay/comments.js";
import { h } from "../ui/dom.js";
import { dateTime } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { gameHeading } from "../ui/names.js";
import { savedGames, savedPlayer, savedRecords, seatsHeld } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { gameSummary, listRow, ownStatus, runningFirst, statusChip } from "./game-list.js";
import { forget } from "./saved-games.js";

/** @import { RowStatus } from "./game-list.js" */
/** @import { GameEntry } from "../ui/storage.js" */
/** @import { Lookup } from "./saved-games.js" */

const PAGE_SIZE = 10;
// How far back the list looks for a guest's games that are not over.
const MOST_SEARCHED = 100;

/** @type {Set<string>} The games and offers that this window has seen to be over, and need not search again. */
const over = new Set();

export class YourGames {
  /** @type {Map<string, Lookup>} */
  #lookups = new Map();
  #shown = PAGE_SIZE;

  #ofPlayer = runningFirst(PAGE_SIZE, async (query) => {
    const token = savedPlayer()?.token;
    return token ? background.listMyGames({ ...query, token }) : { games: [], next_cursor: null };
  });

  load() {
    const passOn = () => this.#ofPlayer.items.forEach((game) => inbox.noteProgress(game));
    return Promise.allSettled([this.#ofPlayer.load().then(passOn), this.#loadEntries()]);
  }

  /** Those on show, and a page more of those that may be running. */
  async #loadEntries() {
    const ids = this.#entries().map(({ id }) => id);
    const unseen = ids.slice(this.#shown, MOST_SEARCHED).filter((id) => !over.has(id) && !this.#lookups.has(id));
    await Promise.all([...ids.slice(0, this.#shown), ...unseen.slice(0, PAGE_SIZE)].map((id) => this.#lookUp(id)));
  }

  /** Those that the server does not list for the player, with the running ones first. Comments outlast their game. */
  #entries() {
    const saved = savedGames.all().filter(({ ofPlayer, isUnseated }) => !ofPlayer || isUnseated);
    const commented = savedRecords.all().filter(({ id }) => !saved.some((entry) => entry.id === id));
    return [...saved, ...commented]
      .filter(({ id }) => !this.#ofPlayer.items.some((game) => game.id === id))
      .sort((a, b) => Number(this.#isRunning(b)) - Number(this.#isRunning(a)));
  }

  /** @param {GameEntry} entry */
  #isRunning({ id, imported }) {
    const game = this.#lookups.get(id);
    return !imported && typeof game === "object" && !game.result;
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
    /** @param {boolean} running */
    const rows = (running) => [
      games.filter(({ result }) => !result === running).map(playerRow),
      entries
        .slice(0, this.#shown)
        .filter((entry) => this.#isRunning(entry) === running)
        .map((entry) => this.#row(entry)),
    ];
    return h(
      "ul.list",
      {},
      rows(true),
      rows(false),
      (entries.length > this.#shown || this.#ofPlayer.hasMore) &&
        h("li", {}, h("button.quiet", { onclick: more }, "More of your games")),
    );
  }

  /** Also the rematch that the game names, since that offer may have ended. @param {string} id */
  async #lookUp(id) {
    const game = await this.#read(id);
    const offer = typeof game === "object" && unansweredRematch(game);
    if (offer && !over.has(offer)) await this.#read(offer);
    return game;
  }

  /** @param {string} id */
  async #read(id) {
    try {
      const { game } = await fetchGame(id, { isBackground: true });
      this.#lookups.set(id, game);
      noteRead(game);
      if (game.result) over.add(id);
    } catch (error) {
      if (hasCode(error, "not_found")) {
        this.#lookups.set(id, "deleted");
        over.add(id);
        // An offer that has ended is not worth a row.
        if (savedGames.get(id)?.rematchOf && !hasWrittenComments(id)) savedGames.remove(id);
      } else if (isDenied(error)) this.#lookups.set(id, "private");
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
      statusChip(this.#statusOf(entry, lookup)),
      iconButton("close", "Forget", async () => forget(entry, await this.#lookUp(entry.id))),
    );
  }

  /** @param {GameEntry} entry @param {Lookup} game @returns {RowStatus} */
  #statusOf({ imported }, game) {
    if (typeof game !== "object") return [game === "deleted" ? "Deleted" : game ? "No access" : ""];
    if (imported) return ["Record"];
    const offer = this.#lookups.get(unansweredRematch(game) ?? "");
    const isOpen = typeof offer === "object" ? offer.status === "waiting" : offer === "private";
    return isOpen ? ["Rematch offered", true] : statusOf(game);
  }
}

/** @param {Game} game */
const playerRow = (game) =>
  listRow(game.id, linkTo("game", game.id), gameHeading(game), gameSummary(game), statusChip(statusOf(game)));

/** @param {Game} game @returns {RowStatus} */
const statusOf = (game) =>
  ownStatus(game) ?? [game.result ? "Finished" : game.status === "waiting" ? "Waiting" : "Playing"];

/** The id of one that a guest here has not joined. @param {Game} game */
const unansweredRematch = (game) =>
  game.rematch && seatsHeld(game).length && !savedGames.get(game.rematch) ? game.rematch : undefined;
