/** The leaderboard, the bots that are online, and the way to any player. */

import { background } from "../api/client.js";
import { inbox } from "../api/inbox.js";
import { repeat } from "../api/timers.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { profileLink } from "../ui/links.js";
import { PagedList } from "../ui/paged-list.js";
import { redraw } from "../ui/render.js";
import { checkbox, offlineChip, panel } from "../ui/widgets.js";
import { playerTools } from "./navigation.js";
import { playerRow } from "./player-list.js";

const REFRESH_MS = 5000;
const PAGE_SIZE = 25;
const MOST_REQUESTS_A_PAGE = 4;
const SETTLED = "10 rated games against at least 4 different opponents";

/** @type {ScreenLoader} */
export async function openLeaderboard({ signal }) {
  const [settled, everyone] = [rankingOf(false), rankingOf(true)];
  let ranking = settled;
  /** @type {PlayerProfile[]} */
  let bots = [];
  let online = true;
  const load = async () => {
    [{ players: bots }] = await Promise.all([background.getOnlineBots(), ranking.load()]);
    return true;
  };
  await load();
  repeat(REFRESH_MS, signal, async () => {
    online = await load().catch(() => false);
    redraw();
  });
  /** @param {boolean} all */
  const show = (all) => (ranking = all ? everyone : settled).load();
  const note = `A rating is provisional, and has a question mark, until it rests on ${SETTLED}.`;
  return () => {
    const ranks = ranking.items.map((player, index) => playerRow(player, index + 1));
    const botRows = bots.map((bot) => playerRow(bot));
    return {
      title: "Leaderboard",
      status: !online && offlineChip(),
      tools: playerTools(),
      body: h(
        "div.players",
        {},
        h(
          "section.panel",
          { "aria-label": "Leaderboard" },
          h("h1", {}, "Leaderboard"),
          checkbox("Show provisional players", ranking === everyone, show),
          absence(ranking === everyone),
          h("ol.list", {}, ranks),
          ranking.moreButton("More players"),
          h("small", {}, note),
        ),
        h("div.stack", {}, panel("Find a player", findForm()), panel("Bots online", h("ul.list", {}, botRows))),
      ),
    };
  };
}

/** Without the provisional players, the server's pages may come short or empty. @param {boolean} provisional */
function rankingOf(provisional) {
  return new PagedList(async (cursor) => {
    /** @type {PlayerProfile[]} */
    const players = [];
    for (let count = 1; ; count++) {
      const query = { cursor, provisional, limit: PAGE_SIZE - players.length };
      const page = await background.listLeaderboard(query);
      players.push(...page.players);
      if (!page.next_cursor || players.length === PAGE_SIZE || count === MOST_REQUESTS_A_PAGE)
        return [players, page.next_cursor];
      cursor = page.next_cursor;
    }
  });
}

/** Tells the signed-in player why the list lacks them. @param {boolean} showsProvisional */
function absence(showsProvisional) {
  const own = inbox.profile;
  if (!own?.provisional || (showsProvisional && own.rated_games > 0)) return null;
  const why = showsProvisional
    ? "Players appear after their first rated game."
    : `Your rating is provisional until you have finished ${SETTLED}. So far you have ${plural(own.rated_games, "rated game")}.`;
  return h("p.banner", {}, h("span", {}, h("strong", {}, "You are not on this list yet."), " ", why));
}

export function findForm() {
  /** @param {{target: HTMLFormElement}} event */
  const onsubmit = ({ target }) => (location.hash = profileLink(String(new FormData(target).get("name")).trim()));
  const label = "A player's name";
  const box = h("input", { name: "name", required: true, pattern: ".*\\S.*", placeholder: label, "aria-label": label });
  return h("form.inline", { onsubmit }, box, h("button", {}, "Find"));
}
