/** The one search that this window has going. It lasts from screen to screen, and opens its game from any of them. */

import { Search, termsOf } from "../api/seek.js";
import { askForName } from "../players/sign-up.js";
import { linkTo } from "../ui/links.js";
import { notify } from "../ui/notices.js";
import { redraw, run } from "../ui/render.js";
import { leaveForReload, savedPlayer, takeAfterReload } from "../ui/storage.js";

/** @import { Wish } from "../api/seek.js" */

// A tab that is restored later than this must not start a game by itself.
const RELOAD_MS = 60_000;

/** @type {Search | undefined} */
export let search;
/** @type {Wish | undefined} What to seek once `search` has been withdrawn. */
let next;

/** Whether the search is being given up for good. */
export const isCancelling = () => Boolean(search?.isCancelled && !next);

/** Does nothing while a search is on. @param {NewSeek} terms */
export async function seekGame(terms) {
  if ((savedPlayer() || (await askForName())) && !search) await follow({ terms });
}

/** Withdraws the window's own seek first, so that the player gets only one game. @param {Seek} seek */
export async function acceptSeek(seek) {
  if (!savedPlayer() && !(await askForName())) return;
  const wish = { terms: { ...termsOf(seek), rating_range: null }, accepts: seek.id };
  if (!search) return follow(wish);
  if (search.wish.accepts === seek.id) return;
  next = wish;
  search.cancel();
}

export function cancelSearch() {
  next = undefined;
  search?.cancel();
}

/** Called before each screen opens. */
export function checkSearch() {
  if (search && search.token !== savedPlayer()?.token) cancelSearch();
  resume();
}

/** @param {Wish} wish */
async function follow(wish) {
  const current = (search = new Search(wish, savedPlayer()?.token ?? ""));
  next = undefined;
  redraw();
  const game = await current.run().finally(() => (search = undefined));
  if (game) location.hash = linkTo("game", game);
  else if (next) await follow(next);
  else if (!current.isCancelled) notify("Your search for a game has ended. Press Play to search again.", "info");
}

/** A page cannot tell a reload from closing. So it always withdraws its seek, and the reloaded one makes another. */
function interrupt() {
  if (!search) return;
  search.abandon();
  leaveForReload("seek", { wish: search.wish, player: savedPlayer()?.id, again: !isCancelling(), at: Date.now() });
}

/** Withdrawing the old seek once more shows whether it became a game meanwhile. */
function resume() {
  const left = takeAfterReload("seek");
  if (!left || search || left.player !== savedPlayer()?.id || Date.now() - left.at > RELOAD_MS) return;
  run(() => follow(left.wish));
  // A request that got no response is repeated as it was.
  if (left.again && !left.wish.seek) return;
  cancelSearch();
  if (left.again) next = { terms: left.wish.terms };
}

addEventListener("pagehide", interrupt);
// A page that the browser has kept finds its seek ended, and says so.
addEventListener("pageshow", ({ persisted }) => persisted && takeAfterReload("seek"));
