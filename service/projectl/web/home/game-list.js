/** A list of games that the server gives a page at a time. */

import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { gameTitle } from "../ui/format.js";
import { stage } from "../game/status.js";

export class GameList {
  /** @type {Game[]} */
  games = [];
  #pages = 1;
  #hasMore = false;

  /** @param {(cursor: string | undefined) => Promise<{games: Game[], next_cursor: string | null}>} fetchPage */
  constructor(fetchPage) {
    this.fetchPage = fetchPage;
  }

  /** Reads all the pages on show again. */
  async load() {
    const games = [];
    let cursor;
    for (let page = 0; page < this.#pages && cursor !== null; page++) {
      const answer = await this.fetchPage(cursor);
      games.push(...answer.games);
      cursor = answer.next_cursor;
    }
    this.games = games;
    this.#hasMore = cursor !== null;
  }

  /** @param {string} label */
  moreButton(label) {
    const onclick = () => {
      this.#pages++;
      return this.load();
    };
    return this.#hasMore && h("button.quiet", { onclick }, label);
  }
}

/** @param {Game} game */
export function gameRow(game) {
  const { id, status, result } = game;
  const scores = result && [...result.scores, result.opponent_score].filter((score) => score !== null).join(" : ");
  const [screen, verb] = result ? ["replay", "Replay"] : ["game", status === "waiting" ? "Join" : "Watch"];
  return listRow(
    id,
    linkTo(screen, id),
    gameTitle(game),
    scores ?? stage(game),
    h("span.chip", { class: status === "waiting" && "warm" }, verb),
  );
}

/** @param {string} key @param {string} href @param {string} title @param {string} note @param {Child} end @param {Child} [after] */
export function listRow(key, href, title, note, end, after) {
  return h("li", { key }, h("a", { href }, h("span", {}, h("strong", {}, title), h("small", {}, note)), end), after);
}
