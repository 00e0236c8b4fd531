/** The entry point: opens the screen that the address's fragment names. */

import { loadCatalog } from "./api/catalog.js";
import { h } from "./page/dom.js";
import { closeDialog } from "./page/dialog.js";
import { showPage } from "./page/frame.js";
import { clearNotice } from "./page/notices.js";
import { openGame } from "./play/screen.js";
import { openReplay } from "./replay/screen.js";
import { openNewGame } from "./start/new-game.js";
import { acceptDroppedRecords } from "./start/records.js";
import { openStart } from "./start/screen.js";
import { openNewTournament } from "./tournament/new-tournament.js";
import { openTournament } from "./tournament/screen.js";

/** @type {Map<string, Opener>} */
const SCREENS = new Map([
  ["new", openNewGame],
  ["game", openGame],
  ["replay", openReplay],
  ["new-tournament", openNewTournament],
  ["tournament", openTournament],
]);

let visit = new AbortController();

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  const [path, query] = location.hash.split("?");
  const [, screen, id = ""] = path.split("/");
  closeDialog();
  clearNotice();
  showPage(() => ({ title: "", body: h("p.loading", {}, "Loading…") }));
  try {
    await loadCatalog();
    signal.throwIfAborted();
    const draw = await (SCREENS.get(screen) ?? openStart)({ id, query: new URLSearchParams(query), signal });
    if (!signal.aborted) showPage(draw);
  } catch (error) {
    if (!signal.aborted) showPage(() => failure(/** @type {Error} */ (error)));
  }
}

/** @param {Error} error @returns {Page} */
function failure(error) {
  const ways = [
    h("a.button.primary", { href: "#/" }, "Back to the start"),
    h("button", { onclick: navigate }, "Try again"),
  ];
  const body = h(
    "section.panel.narrow",
    {},
    h("h1", {}, "This did not open"),
    h("p", {}, error.message),
    h("div.buttons", {}, ways),
  );
  return { title: "This did not open", body };
}

addEventListener("hashchange", navigate);
acceptDroppedRecords();
navigate();
