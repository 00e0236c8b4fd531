/** A tournament's progress, standings and games. */

import { call, urlOf } from "../api/http.js";
import { every } from "../api/waiting.js";
import { icon } from "../art/icons.js";
import { confirmed } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { redraw } from "../page/drawing.js";
import { linkTo, share } from "../page/links.js";
import { myTournaments } from "../page/memory.js";
import { offline, tool } from "../page/widgets.js";
import { counted, titled } from "../page/words.js";
import { GameList, gameRow } from "../start/game-list.js";
import { standingsTable } from "./standings.js";

const REFRESH_MS = 1500;

/** @param {Tournament} tournament */
const isOpen = ({ status }) => status === "waiting" || status === "running";

/** @type {Opener} */
export async function openTournament({ id, signal }) {
  const path = { tournament_id: id };
  const list = new GameList((cursor) =>
    call("get", "/v1/tournaments/{tournament_id}/games", { path, query: { cursor, limit: 12 }, once: true }),
  );
  const load = async () => {
    const loaded = await call("get", "/v1/tournaments/{tournament_id}", { path, once: true });
    await list.load();
    return loaded;
  };
  let tournament = await load();
  let online = true;
  const title = tournament.standings
    .toSorted((a, b) => a.entrant - b.entrant)
    .map(({ name }) => name)
    .join(" vs ");
  myTournaments.keep(id, { title });
  const owner = myTournaments.get(id)?.owner;

  every(REFRESH_MS, signal, async () => {
    if (!isOpen(tournament)) return;
    const loaded = await load().catch(() => undefined);
    online = Boolean(loaded);
    tournament = loaded ?? tournament;
    redraw();
  });
  const cancel = async () => {
    if (!(await confirmed("Stop the tournament?", "No more games start. The standings so far stay.", "Stop it")))
      return;
    await call("delete", "/v1/tournaments/{tournament_id}", { path, token: owner });
    tournament = await load();
  };

  return () => ({
    title,
    status: !online && offline(),
    tools: [
      owner && isOpen(tournament) && tool("flag", "Stop", cancel),
      tool("share", "Share", () => share([["Link to the tournament", linkTo("tournament", id)]])),
    ],
    body: h("div.tournament", {}, summary(tournament, title), gamesPanel(list, id)),
  });
}

/** @param {Tournament} tournament @param {string} title */
function summary({ status, played, games, players, mode, standings }, title) {
  const state = status === "waiting" ? "Waiting for the outside bots to connect" : titled(status);
  return h(
    "section.panel",
    {},
    h("h1", {}, title),
    h(
      "p",
      { role: "status" },
      h("strong", {}, `${state}: ${played} of ${counted(games, "game")} played`),
      h("small.setting", {}, `${titled(mode)}, ${counted(players, "player")} a game`),
    ),
    h("progress", { max: games, value: played, "aria-label": "Games played" }),
    standingsTable(standings),
    h(
      "small",
      {},
      "Ratings are on the Elo scale. The true rating lies on its bar 19 times in 20; more games shorten the bars.",
    ),
  );
}

/** @param {GameList} list @param {string} id */
function gamesPanel(list, id) {
  const href = urlOf("/v1/tournaments/{tournament_id}/records", { tournament_id: id });
  return h(
    "section.panel",
    { "aria-label": "Games" },
    h("header", {}, h("h2", {}, "Games"), h("a.button", { href, download: "" }, icon("download"), "All records")),
    h("ul.list", {}, list.games.map(gameRow)),
    list.moreButton("More games"),
  );
}
