/** The entry point: opens the screen that the address's fragment names. */

import { loadCatalog } from "./api/catalog.js";
import { hasCode } from "./api/failures.js";
import { inbox } from "./api/inbox.js";
import { calledOff } from "./game/feed-notices.js";
import { openNewGame } from "./home/game-form.js";
import { acceptDroppedRecords } from "./home/record-import.js";
import { openHome } from "./home/screen.js";
import { openNewLeague } from "./league/form.js";
import { openLeague } from "./league/screen.js";
import { lastGameLink } from "./play/rematch.js";
import { openGame } from "./play/screen.js";
import { resumeAwaiting } from "./players/awaited-games.js";
import { openLeaderboard } from "./players/leaderboard.js";
import { openProfile } from "./players/profile.js";
import { openSignIn } from "./players/sign-in.js";
import { hasWrittenComments } from "./replay/comments.js";
import { lostGamePage } from "./replay/lost-game.js";
import { openReplay } from "./replay/screen.js";
import { checkSearch } from "./seeks/own-seek.js";
import { openNewTournament } from "./tournament/form.js";
import { openTournament } from "./tournament/screen.js";
import { closeDialog } from "./ui/dialog.js";
import { h } from "./ui/dom.js";
import { errorText } from "./ui/error-text.js";
import { clearNotice } from "./ui/notices.js";
import { showPage } from "./ui/page.js";
import { setUpRoot } from "./ui/root.js";
import { PLAYER_KEY, savedGames, savedPlayer } from "./ui/storage.js";

/** @type {Map<string, ScreenLoader>} */
const SCREENS = new Map([
  ["new", openNewGame],
  ["game", openGame],
  ["replay", openReplay],
  ["new-tournament", openNewTournament],
  ["tournament", openTournament],
  ["new-league", openNewLeague],
  ["league", openLeague],
  ["leaderboard", openLeaderboard],
  ["player", openProfile],
  ["sign-in", openSignIn],
]);

let navigation = new AbortController();

async function navigate() {
  navigation.abort();
  navigation = new AbortController();
  const { signal } = navigation;
  const [path, query] = location.hash.split("?");
  const [, screen, given = ""] = path.split("/");
  // The SDK throws for an id that would name another route. The server just does not find this one.
  const id = /^\.{0,2}$/.test(given) ? "-" : given;
  closeDialog();
  clearNotice();
  showPage(() => ({ title: "", body: h("p.loading", {}, "Loading…") }));
  try {
    await loadCatalog();
    inbox.followSavedPlayer();
    checkSearch();
    signal.throwIfAborted();
    const draw = await (SCREENS.get(screen) ?? openHome)({
      id,
      query: new URLSearchParams(query),
      signal,
      reopen: navigate,
    });
    if (!signal.aborted) showPage(draw);
  } catch (error) {
    if (!signal.aborted) showPage(() => failure(/** @type {Error} */ (error), screen, id));
  }
}

/** @param {Error} error @param {string} screen @param {string} id @returns {Page} */
function failure(error, screen, id) {
  const isGone = hasCode(error, "not_found");
  const isPrivate = hasCode(error, "unauthorized", "forbidden");
  if ((isGone || isPrivate) && hasWrittenComments(id)) return lostGamePage(id, isGone);
  const last = isGone && savedGames.get(id)?.rematchOf;
  const advice =
    screen === "league"
      ? "This league is private. Ask its owner for an invitation."
      : "This game is private. Ask one of its players for a link.";
  const ways = [
    h("a.button.primary", { href: "#/" }, "Back to the start"),
    last ? lastGameLink(last) : h("button", { onclick: navigate }, "Try again"),
  ];
  const body = h(
    "section.panel.narrow",
    {},
    h("h1", {}, "This did not open"),
    h("p", {}, calledOff.get(id) ?? (last ? "This rematch is off." : isPrivate ? advice : errorText(error))),
    h("div.buttons", {}, ways),
  );
  return { title: "This did not open", body };
}

setUpRoot(document);
addEventListener("hashchange", navigate);
addEventListener("playerchange", navigate);
// Another window has signed in or out.
addEventListener("storage", ({ key }) => key === PLAYER_KEY && savedPlayer()?.token !== inbox.token && navigate());
acceptDroppedRecords();
navigate().then(resumeAwaiting);
