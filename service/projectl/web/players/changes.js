/** What the page does when its player changes. The window gets a `playerchange`, and opens its screen again. */

import { hasCode } from "../api/failures.js";
import { profileLink } from "../ui/links.js";
import { notify } from "../ui/notices.js";
import { forgetPlayer, savedPlayer, savePlayer } from "../ui/storage.js";

/** The notice comes last, since a screen that opens clears it. @param {string} news @param {"bad" | "info"} tone */
function announce(news, tone) {
  dispatchEvent(new Event("playerchange"));
  notify(news, tone);
}

/** After signing in or out. @param {string} news @param {"bad" | "info"} tone */
export function startOver(news, tone = "info") {
  if (location.hash) history.replaceState(null, "", "#/");
  announce(news, tone);
}

/** @param {string} old @param {string} name */
export function noteName(old, name) {
  const player = savedPlayer();
  if (player) savePlayer({ ...player, name });
  if (location.hash === profileLink(old)) history.replaceState(null, "", profileLink(name));
  announce(`The operator has renamed you to ${name}. Your key, rating and games stay the same.`, "info");
}

/** Signs out, so that nothing goes on asking with this key. @param {string} token @param {unknown} error */
export function noteRefusal(token, error) {
  const isBanned = hasCode(error, "banned");
  const cause = isBanned
    ? "the operator has banned your player"
    : hasCode(error, "insufficient_scope")
      ? "this key may not see your games"
      : "the server no longer accepts your key";
  forgetPlayer(token, isBanned);
  announce(`You are signed out, because ${cause}.`, "bad");
}
