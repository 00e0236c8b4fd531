/** The seeks that wait, each with a button that takes it up. */

import { api, background } from "../api/client.js";
import { listRow } from "../home/game-list.js";
import { ratingText } from "../players/player-list.js";
import { h } from "../ui/dom.js";
import { profileLink } from "../ui/links.js";
import { PagedList } from "../ui/paged-list.js";
import { savedPlayer } from "../ui/storage.js";
import { panel, playerName } from "../ui/widgets.js";
import { acceptSeek, search } from "./own-seek.js";
import { termsText } from "./play-button.js";

export const seekList = () =>
  new PagedList(async (cursor) => {
    const page = await background.listSeeks({ cursor, limit: 10 });
    return [page.seeks, page.next_cursor];
  });

/** @param {PagedList<Seek>} list */
export function seeksPanel(list) {
  const rows = list.items.map((seek) => seekRow(seek, list));
  const none = h("p.muted", {}, "Nobody is looking for a game just now. Press Play, and others see you here.");
  return panel("Open seeks", rows.length ? h("ul.list.seeks", {}, rows) : none, list.moreButton("More seeks"));
}

/** @param {Seek} seek @param {PagedList<Seek>} list */
function seekRow(seek, list) {
  const title = [
    playerName(seek.player),
    h("span.rating", { title: seek.provisional ? "Provisional rating" : "Rating" }, ratingText(seek)),
    seek.bot && h("span.chip", {}, "bot"),
  ];
  /** @param {Promise<unknown>} change */
  const thenReload = (change) => change.finally(() => list.load().catch(() => {}));
  const accept = { "aria-label": `Accept the seek of ${seek.player}`, onclick: () => thenReload(acceptSeek(seek)) };
  const end = seek.player === savedPlayer()?.name ? ownEnd(seek, thenReload) : h("button", accept, "Accept");
  return listRow(seek.id, profileLink(seek.player), title, termsText(seek), null, h("span.challenge", {}, end));
}

/** The player may have made a seek in another window, or with a program. @param {Seek} seek @param {(change: Promise<unknown>) => unknown} then */
function ownEnd({ id }, then) {
  if (search && (search.wish.seek?.id ?? id) === id) return h("span.chip", {}, "you");
  return h("button", { onclick: () => then(api.deleteSeek(id, { token: savedPlayer()?.token })) }, "Withdraw");
}
