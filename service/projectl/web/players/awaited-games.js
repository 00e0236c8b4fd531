/** Quick games that the visitor waits for, as a player or as a guest. One may start while they look elsewhere. */

import { hasCode, isDenied } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { inbox } from "../api/inbox.js";
import { sleep } from "../api/timers.js";
import { offerSeconds } from "../game/clock-text.js";
import { chime } from "../ui/chime.js";
import { redraw } from "../ui/render.js";
import { seatsHeld } from "../ui/storage.js";

const LOOK_MS = 3000;

/** @type {Map<string, Game>} Until the visitor has seen it start, or its first round is over. */
const awaited = new Map();
let isWatching = false;

/** Whether a few minutes' absence can lose the game. @param {TimeControl} control */
export const isQuick = (control) => offerSeconds(control) < offerSeconds({});

export const startedGames = () =>
  [...awaited.values()].filter((game) => game.status === "active" && seatsHeld(game).length > 0);

/** For a game that is on screen. @param {Game} game */
export function noteShown(game) {
  noteRead(game);
  if (game.status !== "waiting") awaited.delete(game.id);
}

/** For any game that the page has read. @param {Game} game */
export function noteRead(game) {
  const before = awaited.get(game.id);
  if (before ? before.version > game.version : game.status !== "waiting") return;
  if (before?.status === "waiting" && game.status === "active" && document.hidden) chime();
  if (!isQuick(game) || !seatsHeld(game).length || game.result || (game.status === "active" && game.round > 1)) {
    awaited.delete(game.id);
  } else {
    awaited.set(game.id, game);
    watch();
  }
}

/** A guest has no feed. This goes on in a hidden tab, where it matters most. */
async function watch() {
  if (isWatching) return;
  isWatching = true;
  while (awaited.size) await sleep(LOOK_MS).then(look);
  isWatching = false;
}

async function look() {
  for (const id of [...awaited.keys()]) {
    if (inbox.waiting.some((game) => game.id === id)) continue;
    try {
      const { game } = await fetchGame(id, { isBackground: true });
      if (awaited.has(id)) noteRead(game);
    } catch (error) {
      if (hasCode(error, "not_found") || isDenied(error)) awaited.delete(id);
    }
    redraw();
  }
}

addEventListener("inboxchange", () => {
  inbox.waiting.forEach(noteRead);
  look();
});
