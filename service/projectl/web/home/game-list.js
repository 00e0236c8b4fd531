/** A list of games that the server gives a page at a time. */

import { forfeitText, winnerText } from "../game/result.js";
import { stage } from "../game/status.js";
import { h } from "../ui/dom.js";
import { duration, gameTitle, scoreText } from "../ui/format.js";
import { linkTo } from "../ui/links.js";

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
    const pages = this.#pages;
    let cursor;
    for (let page = 0; page < pages && cursor !== null; page++) {
      const response = await this.fetchPage(cursor);
      games.push(...response.games);
      cursor = response.next_cursor;
    }
    // A refresh that was under way must not undo "More".
    if (pages < this.#pages) return;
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

/** The outcome of a game, or how far it has come. @param {Game} game */
export function gameSummary(game) {
  const { result, turn_seconds } = game;
  if (!result) return stage(game) + (turn_seconds ? ` · ${duration(turn_seconds)} a turn` : "");
  const scores = [...result.scores, result.opponent_score].filter((score) => score !== null);
  return [winnerText(game, result), forfeitText(game), scores.map(scoreText).join(" : ")].filter(Boolean).join(" · ");
}

/** @param {Game} game */
export function gameRow(game) {
  const { id, status, result } = game;
  const [screen, verb] = result ? ["replay", "Replay"] : ["game", status === "waiting" ? "Join" : "Watch"];
  return listRow(
    id,
    linkTo(screen, id),
    gameTitle(game),
    gameSummary(game),
    h("span.chip", { class: status === "waiting" && "warm" }, verb),
  );
}

/** @param {string} key @param {string} href @param {string} title @param {string} note @param {Child} end @param {Child} [after] */
export function listRow(key, href, title, note, end, after) {
  return h("li", { key }, h("a", { href }, h("span", {}, h("strong", {}, title), h("small", {}, note)), end), after);
}
