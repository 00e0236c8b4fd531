/** A league's standings, their history, the way to enter, and its games. */

import { withAnyToken } from "../api/any-token.js";
import { api, background, ROOT } from "../api/client.js";
import { poll } from "../api/failures.js";
import { repeat } from "../api/timers.js";
import { shortClockText } from "../game/clock-text.js";
import { rulesList } from "../game/rules.js";
import { gameList, gamesPanel } from "../home/game-list.js";
import { recordsButton, recordsLink } from "../home/record-download.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { humanize, plural } from "../ui/format.js";
import { copyText, linkTo, share } from "../ui/links.js";
import { redraw } from "../ui/render.js";
import { savedLeagues } from "../ui/storage.js";
import { iconButton, offlineChip, panel, playerName } from "../ui/widgets.js";
import { RatingChart } from "./history.js";
import { LeagueStandings } from "./standings.js";
import { leagueTokens, recoverTokens, storeInvite } from "./tokens.js";

const REFRESH_MS = 2000;
const HISTORY_MS = 5000;

/** @type {ScreenLoader} */
export async function openLeague(route) {
  const { id, signal } = route;
  storeInvite(route);
  await recoverTokens(id);
  const first = await withAnyToken(leagueTokens(id), async (token) => ({
    league: await api.getLeague(id, { token }),
    token,
  }));
  let { league } = first;
  // A public league is on the start screen anyway.
  if (league.visibility !== "public") savedLeagues.save(id, { title: league.name });
  const reader = background.with({ token: first.token });
  const list = gameList((cursor) => reader.listLeagueGames(id, { cursor, limit: 12 }));
  const [chart, standings] = [new RatingChart(), new LeagueStandings()];
  let [online, charted] = [true, ""];
  const load = async () => {
    [league] = await Promise.all([reader.getLeague(id), list.load()]);
  };
  // The histories are long, so they are read only once a rating has moved.
  const loadHistory = async () => {
    const state = String([league.played, league.standings.map(({ rating }) => rating)]);
    if (state === charted) return;
    chart.histories = (await reader.getLeagueHistory(id)).histories;
    charted = state;
  };
  await Promise.all([list.load(), loadHistory()]);
  repeat(REFRESH_MS, signal, async () => {
    online = await poll(load, route);
    redraw();
  });
  repeat(HISTORY_MS, signal, () => loadHistory().then(redraw, () => {}));

  const { owner, invite: savedInvite } = savedLeagues.get(id) ?? {};
  const isPrivate = league.visibility === "private";
  const invite = isPrivate ? savedInvite : undefined;
  const stop = async () => {
    const text = "No more games start or count, and it cannot be started again. The standings so far stay.";
    if (!(await confirmAction("Stop the league?", text, "Stop it"))) return;
    await api.cancelLeague(id, { token: owner });
    await load();
  };
  const linkLabel = invite ? "Invitation. Anyone who has it can read and enter the league" : "Link to the league";
  const records = isPrivate
    ? recordsButton(`league-${id.slice(0, 8)}.jsonl`, (options) => reader.getLeagueRecords(id, options))
    : () => recordsLink(`${ROOT}v1/leagues/${league.id}/records`);

  return () => ({
    title: league.name,
    status: !online && offlineChip(),
    tools: [
      owner && league.status === "running" && iconButton("flag", "Stop", stop),
      iconButton("share", "Share", () => share([[linkLabel, linkTo("league", id, { invite })]])),
    ],
    body: h(
      "div.tournament.league",
      {},
      summary(league, standings.draw(league, chart.colors(league))),
      chart.draw(league),
      league.status === "running" && howToEnter(league, invite),
      gamesPanel(list, records()),
      panel("Rules", rulesList(league)),
    ),
  });
}

/** @param {League} league @param {Child} standings */
function summary(league, standings) {
  const { name, status, played, entries, mode, players, visibility } = league;
  const state = status === "running" ? `Running, with ${plural(entries, "entry", "entries")}` : "Stopped";
  const setting = [
    `${humanize(mode)}, ${plural(players, "player")} a game`,
    shortClockText(league),
    humanize(visibility),
  ];
  return h(
    "section.panel",
    { "aria-label": "Standings" },
    h("h1", {}, playerName(name)),
    h(
      "p",
      {},
      h("strong", {}, `${state}: ${plural(played, "game")} played`),
      h("small.setting", {}, setting.join(" · ")),
    ),
    standings,
  );
}

/** @param {League} league @param {string | undefined} invite */
function howToEnter({ id, visibility }, invite) {
  const invitation = visibility === "private" ? ` --invite-token ${invite ?? "INVITATION"}` : "";
  return panel(
    "Enter a bot",
    copyText(
      "Command",
      `PROJECTL_TOKEN=KEY projectl play BOT --league ${id} --version v1 --url ${api.url}${invitation}`,
      undefined,
      "textarea",
    ),
    h(
      "small",
      {},
      "BOT is your program, and KEY the key of the player that it plays as. It gets games for as long as it runs. A new version gets a row of its own, and retires the last one.",
    ),
  );
}
