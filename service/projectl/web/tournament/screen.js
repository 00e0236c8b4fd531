/** A tournament's progress, standings and games. */

import { api, background, ROOT } from "../api/client.js";
import { poll } from "../api/failures.js";
import { repeat } from "../api/timers.js";
import { rulesList } from "../game/rules.js";
import { gameList, gamesPanel } from "../home/game-list.js";
import { recordsLink } from "../home/record-download.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { humanize, plural } from "../ui/format.js";
import { linkTo, share } from "../ui/links.js";
import { redraw } from "../ui/render.js";
import { savedTournaments } from "../ui/storage.js";
import { iconButton, offlineChip } from "../ui/widgets.js";
import { tournamentStandings } from "./standings.js";

const REFRESH_MS = 1500;

/** @param {Tournament} tournament */
const isOpen = ({ status }) => status === "waiting" || status === "running";

/** @type {ScreenLoader} */
export async function openTournament(route) {
  const { id, signal } = route;
  const list = gameList((cursor) => background.listTournamentGames(id, { cursor, limit: 12 }));
  let isSettled = false;
  const load = async () => {
    const loaded = await background.getTournament(id);
    await list.load();
    isSettled = !isOpen(loaded) && list.items.every(({ result }) => result);
    return loaded;
  };
  let tournament = await load();
  let online = true;
  const title = tournament.standings
    .toSorted((a, b) => a.entrant - b.entrant)
    .map(({ name }) => name)
    .join(" vs ");
  savedTournaments.save(id, { title });
  const owner = savedTournaments.get(id)?.owner;

  repeat(REFRESH_MS, signal, async () => {
    if (!isOpen(tournament) && isSettled) return;
    online = await poll(async () => (tournament = await load()), route);
    redraw();
  });
  const cancel = async () => {
    if (!(await confirmAction("Stop the tournament?", "No more games start. The standings so far stay.", "Stop it")))
      return;
    await api.cancelTournament(id, { token: owner });
    tournament = await load();
  };
  const records = recordsLink(`${ROOT}v1/tournaments/${tournament.id}/records`);

  return () => ({
    title,
    status: !online && offlineChip(),
    tools: [
      owner && isOpen(tournament) && iconButton("flag", "Stop", cancel),
      iconButton("share", "Share", () => share([["Link to the tournament", linkTo("tournament", id)]])),
    ],
    body: h("div.tournament", {}, summary(tournament, title), rulesPanel(tournament), gamesPanel(list, records)),
  });
}

/** @param {Tournament} tournament @param {string} title */
function summary({ status, played, games, players, mode, standings }, title) {
  const state = status === "waiting" ? "Waiting for the outside bots to connect" : humanize(status);
  return h(
    "section.panel",
    {},
    h("h1", {}, title),
    h(
      "p",
      { role: "status" },
      h("strong", {}, `${state}: ${played} of ${plural(games, "game")} played`),
      h("small.setting", {}, `${humanize(mode)}, ${plural(players, "player")} a game`),
    ),
    h("progress", { max: games, value: played, "aria-label": "Games played" }),
    tournamentStandings(standings),
  );
}

/** @param {Tournament} tournament */
function rulesPanel(tournament) {
  // Built-in bots have no clock, so the server's default would only mislead.
  const hasClock = tournament.clock || tournament.standings.some(({ bot }) => !bot);
  const turn_seconds = hasClock ? tournament.turn_seconds : null;
  return h(
    "section.panel",
    { "aria-label": "Rules" },
    h("h2", {}, "Rules"),
    rulesList({ ...tournament, turn_seconds }),
  );
}
