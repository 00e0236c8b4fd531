/** A player's rating and games. The player's own profile also has the key, the apps, the blocks and the ways to leave. */

import { catalog } from "../api/catalog.js";
import { background, ROOT } from "../api/client.js";
import { hasCode, ignoreFailure, poll } from "../api/failures.js";
import { repeat } from "../api/timers.js";
import { gameList, gamesPanel, runningFirst } from "../home/game-list.js";
import { recordsButton, recordsLink } from "../home/record-download.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { redraw } from "../ui/render.js";
import { savedPlayer } from "../ui/storage.js";
import { offlineChip, panel, playerName } from "../ui/widgets.js";
import { deletePlayer, signOut } from "./account.js";
import { blockButton, blockList, blocksPanel } from "./blocks.js";
import { challengeButton } from "./challenge.js";
import { replaceKey, showKey } from "./key.js";
import { findForm } from "./leaderboard.js";
import { playerTools } from "./navigation.js";
import { kindText, presence, ratingText } from "./player-list.js";
import { tokenList, tokensPanel } from "./tokens.js";

const REFRESH_MS = 5000;
const PAGE_SIZE = 12;

/** @type {ScreenLoader} */
export async function openProfile(route) {
  const name = decodeURIComponent(route.id);
  const load = () => background.getPlayer(name);
  const found = await load().catch((error) => (hasCode(error, "not_found") ? undefined : Promise.reject(error)));
  if (!found) return () => nobody(name);
  let [player, online] = [found, true];
  const isOwn = () => savedPlayer()?.id === player.id;
  // People abandon many games against a built-in bot, and those would bury all others.
  const games = player.built_in
    ? gameList((cursor) => background.listPlayerGames(name, { cursor, limit: PAGE_SIZE }))
    : runningFirst(PAGE_SIZE, (query) =>
        isOwn()
          ? background.listMyGames({ ...query, token: savedPlayer()?.token })
          : background.listPlayerGames(name, query),
      );
  const file = `projectl-${player.name}.jsonl`;
  const ownRecords = recordsButton(file, (options) =>
    background.getMyRecords({ ...options, token: savedPlayer()?.token }),
  );
  const download = () =>
    isOwn() ? ownRecords() : recordsLink(`${ROOT}v1/players/${encodeURIComponent(name)}/records`, file);
  const [blocks, tokens] = [blockList(), tokenList()];
  const loadOwn = () => isOwn() && Promise.all([blocks.load(), tokens.load()]);
  await Promise.all([games.load(), loadOwn() || (!player.built_in && blocks.load())]);
  repeat(REFRESH_MS, route.signal, async () => {
    online = await poll(async () => (player = await load()), route);
    // A key that is being replaced is refused here, and opening the screen anew would close its dialog.
    if (online) await Promise.all([games.load(), loadOwn()]).catch(ignoreFailure);
    redraw();
  });
  return () => ({
    title: player.name,
    status: !online && offlineChip(),
    tools: playerTools(),
    body: h(
      "div.profile",
      {},
      summary(player, blocks),
      gamesPanel(games, download(), isOwn() ? "Your games" : "Public games"),
      isOwn() && [accountPanel(), tokensPanel(tokens), blocksPanel(blocks)],
    ),
  });
}

/** @param {PlayerProfile} player @param {ReturnType<typeof blockList>} blocks */
function summary(player, blocks) {
  const since = new Date(player.created_at).toLocaleDateString(undefined, { dateStyle: "medium" });
  const about = player.built_in
    ? catalog.bots.find(({ name }) => name === player.name)?.description
    : `${kindText(player)} since ${since} · ${plural(player.rated_games, "rated game")}`;
  const label = player.built_in ? "Fixed rating" : player.provisional ? "Provisional rating" : "Rating";
  return h(
    "section.portrait",
    { "aria-label": "Profile" },
    h(
      "div",
      {},
      h("h1", {}, presence(player), playerName(player.name)),
      h("p", {}, about),
      player.banned && h("p", {}, "The operator of this server has banned this player."),
    ),
    h("p.rating", {}, h("strong", {}, ratingText(player)), h("span", {}, label)),
    challengeButton(player, "primary large"),
    blockButton(player, blocks),
  );
}

const accountPanel = () =>
  panel(
    "Your account",
    h("p.muted", {}, "Your key is the only way back in. Its link also signs you in on another device."),
    h(
      "div.buttons",
      {},
      h("button", { class: !savedPlayer()?.isKeySaved && "primary", onclick: showKey }, "Your key"),
      h("button", { onclick: replaceKey }, "Replace the key"),
      h("button", { onclick: signOut }, "Sign out"),
      h("button.danger", { onclick: deletePlayer }, "Delete the player"),
    ),
  );

/** @param {string} name @returns {Page} */
const nobody = (name) => ({
  title: "No such player",
  tools: playerTools(),
  body: h(
    "section.panel.narrow",
    {},
    h("h1", {}, "No such player"),
    h("p", {}, "No player has the name ", playerName(name), ". A guest has no profile."),
    findForm(),
  ),
});
