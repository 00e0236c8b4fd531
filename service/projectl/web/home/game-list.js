/** Games in a list. */

import { isInvitation } from "../api/inbox.js";
import { isToAct } from "../game/board.js";
import { shortClockText } from "../game/clock-text.js";
import { forfeitText, winnerText } from "../game/result.js";
import { stage } from "../game/status.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { scoreText } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { gameHeading } from "../ui/names.js";
import { PagedList } from "../ui/paged-list.js";
import { savedPlayer, seatsHeld } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";

/** @typedef {{games: Game[], next_cursor: string | null}} GamePage */

/** @param {(cursor: string | undefined) => Promise<GamePage>} fetchPage */
export function gameList(fetchPage) {
  return new PagedList(async (cursor) => {
    const { games, next_cursor } = await fetchPage(cursor);
    return [games, next_cursor];
  });
}

const RUNNING_FIRST = /** @type {const} */ (["active", "waiting", "finished"]);

/**
 * Someone's games, with those that are not over before all others. The server lists them only by age.
 * @param {number} size Of a page.
 * @param {(query: {status: (typeof RUNNING_FIRST)[number], cursor?: string, limit: number}) => Promise<GamePage>} fetchPage
 */
export function runningFirst(size, fetchPage) {
  return gameList(async (place = "0 ") => {
    /** @type {Game[]} */
    const games = [];
    let [index, cursor] = [Number(place[0]), place.slice(2)];
    while (index < RUNNING_FIRST.length && games.length < size) {
      const query = { status: RUNNING_FIRST[index], cursor: cursor || undefined, limit: size - games.length };
      const page = await fetchPage(query);
      games.push(...page.games);
      cursor = page.next_cursor ?? "";
      if (!cursor) index++;
    }
    return { games, next_cursor: index < RUNNING_FIRST.length ? `${index} ${cursor}` : null };
  });
}

/** The outcome of a game, or how far it has come. @param {Game} game */
export function gameSummary(game, progress = stage(game)) {
  const { result, rated, unrated_because } = game;
  const scores = result ? [...result.scores, result.opponent_score].filter((score) => score !== null) : [];
  const facts = result
    ? [winnerText(game, result), forfeitText(game), scores.map(scoreText).join(" : ")]
    : [progress, shortClockText(game)];
  return [...facts, unrated_because ? "Moved no rating" : rated && "Rated"].filter(Boolean).join(" · ");
}

/** A seat that anyone may take, and not one that is kept for someone. @param {Game} game */
export const freeSeatOf = ({ players }) => players.find(({ open, reserved }) => open && !reserved);

/** @typedef {[label: string, isUrgent?: boolean]} RowStatus */

/** How a game stands for the seats held here. Undefined if it is over, or none is. @param {Game} game @returns {RowStatus | undefined} */
export function ownStatus(game) {
  if (isInvitation(game)) return ["Invited", true];
  const seats = seatsHeld(game);
  if (seats.some((seat) => game.undo_request?.waiting_for.includes(seat))) return ["Undo request", true];
  if (seats.some((seat) => isToAct(game, seat))) return ["Your turn", true];
  if (game.result || !seats.length) return undefined;
  if (game.status === "waiting") return ["Waiting"];
  return [seats.every((seat) => game.players[seat].out) ? "Out" : "Playing"];
}

/** @param {RowStatus} status */
export const statusChip = ([label, isUrgent]) => label && h("span.chip", { class: isUrgent && "warm" }, label);

/** What someone without a seat can do there. @param {Game} game @returns {RowStatus} */
function offerOf(game) {
  if (game.result) return ["Replay"];
  return freeSeatOf(game) && (!game.rated || savedPlayer()) ? ["Join", true] : ["Watch"];
}

/** @param {Game} game */
export function gameRow(game) {
  const own = ownStatus(game);
  const link = linkTo(game.result && !own ? "replay" : "game", game.id);
  return listRow(game.id, link, gameHeading(game), gameSummary(game), statusChip(own ?? offerOf(game)));
}

/** The games of a tournament, a league or a player. Only finished ones have records to download. @param {PagedList<Game>} list @param {Child} download */
export const gamesPanel = (list, download, title = "Games") =>
  h(
    "section.panel",
    { "aria-label": title, tabindex: -1 },
    h("header", {}, h("h2", {}, title), mayHaveRecords(list) && download),
    list.items.length ? h("ul.list", {}, list.items.map(gameRow)) : h("p.muted", {}, "None yet."),
    list.moreButton("More games"),
  );

/** @param {PagedList<Game>} list */
const mayHaveRecords = (list) => list.hasMore || list.items.some(({ result }) => result);

/** @param {"tournament" | "league"} kind @param {() => void} forget */
export function forgetButton(kind, forget) {
  const warning = "It stays on the server, but this browser loses its link to it, and can no longer stop it.";
  const onclick = async () => (await confirmAction(`Forget this ${kind}?`, warning, "Forget")) && forget();
  return iconButton("close", "Forget", onclick);
}

/** @param {string} key @param {string} href @param {Child} title @param {Child} note @param {Child} end @param {Child} [after] */
export function listRow(key, href, title, note, end, after) {
  const text = h("span.who", {}, h("strong", {}, title), h("small", {}, note));
  return h("li", { key }, h("a", { href }, text, end), after);
}
