/** Quick games that the visitor waits for, as a player or as a guest. One may start while they look elsewhere. */

import { hasCode, isDenied } from "../api/failures.js";
import { fetchGame } from "../api/fetch-game.js";
import { inbox } from "../api/inbox.js";
import { sleep } from "../api/timers.js";
import { offerSeconds } from "../game/clock-text.js";
import { chime } from "../ui/chime.js";
import { gameTitle } from "../ui/format.js";
import { redraw } from "../ui/render.js";
import { awaitedGames, seatsHeld } from "../ui/storage.js";

const LOOK_MS = 3000;
const RESUMED_MS = 3_600_000;

/** @type {Map<string, Game>} The awaited games as last read. One is awaited until it is seen to start, or round 1 is over. */
const latest = new Map();
let isWatching = false;

/** Whether a few minutes' absence can lose the game. @param {TimeControl} control */
export const isQuick = (control) => offerSeconds(control) < offerSeconds({});

export const startedGames = () =>
  [...latest.values()].filter(
    (game) => game.status === "active" && awaitedGames.get(game.id) && seatsHeld(game).length,
  );

/** For a game that is on screen. @param {Game} game */
export function noteShown(game) {
  if (game.status === "waiting") return noteRead(game);
  chimeIfStarted(game);
  forget(game.id);
}

/** For any game that the page has read. @param {Game} game */
export function noteRead(game) {
  const isAwaited = awaitedGames.get(game.id);
  if ((!isAwaited && game.status !== "waiting") || (latest.get(game.id)?.version ?? 0) > game.version) return;
  chimeIfStarted(game);
  if (!isQuick(game) || !seatsHeld(game).length || game.result || (game.status === "active" && game.round > 1))
    return forget(game.id);
  latest.set(game.id, game);
  if (!isAwaited) awaitedGames.save(game.id, { title: gameTitle(game) });
  watch();
}

/** Takes up the games that were lately awaited before the page was loaded. */
export function resumeAwaiting() {
  for (const { id, seen } of awaitedGames.all()) if (Date.now() - seen > RESUMED_MS && !latest.has(id)) forget(id);
  return look().then(watch);
}

/** @param {Game} game */
function chimeIfStarted({ id, status }) {
  if (latest.get(id)?.status === "waiting" && status === "active" && document.hidden) chime();
}

/** @param {string} id */
function forget(id) {
  latest.delete(id);
  awaitedGames.remove(id);
}

/** A guest has no feed. This goes on in a hidden tab, where it matters most. */
async function watch() {
  if (isWatching) return;
  isWatching = true;
  while (awaitedGames.all().length) await sleep(LOOK_MS).then(look);
  isWatching = false;
}

async function look() {
  for (const { id } of awaitedGames.all()) {
    if (inbox.waiting.some((game) => game.id === id)) continue;
    try {
      const { game } = await fetchGame(id, { isBackground: true });
      if (awaitedGames.get(id)) noteRead(game);
    } catch (error) {
      if (hasCode(error, "not_found") || isDenied(error)) forget(id);
    }
    redraw();
  }
}

addEventListener("inboxchange", () => {
  inbox.waiting.forEach(noteRead);
  look();
});
