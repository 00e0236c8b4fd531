/** The leaderboard, the bots that are online, and the way to any player. */

import { request } from "../api/http.js";
import { repeat } from "../api/timers.js";
import { h } from "../ui/dom.js";
import { profileLink } from "../ui/links.js";
import { PagedList } from "../ui/paged-list.js";
import { redraw } from "../ui/render.js";
import { offlineChip, panel } from "../ui/widgets.js";
import { playerTools } from "./navigation.js";
import { playerRow } from "./player-list.js";

const REFRESH_MS = 5000;

/** @type {ScreenLoader} */
export async function openLeaderboard({ signal }) {
  const ranking = new PagedList(async (cursor) => {
    const page = await request("get", "/v1/leaderboard", { query: { cursor, limit: 25 }, background: true });
    return [page.players, page.next_cursor];
  });
  /** @type {PlayerProfile[]} */
  let bots = [];
  let online = true;
  const load = async () => {
    [{ players: bots }] = await Promise.all([request("get", "/v1/bots", { background: true }), ranking.load()]);
    return true;
  };
  await load();
  repeat(REFRESH_MS, signal, async () => {
    online = await load().catch(() => false);
    redraw();
  });
  const note = "Players appear after their first rated game. A question mark means that a rating is still uncertain.";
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
          h("ol.list", {}, ranks),
          ranking.moreButton("More players"),
          h("small", {}, note),
        ),
        h("div.stack", {}, panel("Find a player", findForm()), panel("Bots online", h("ul.list", {}, botRows))),
      ),
    };
  };
}

export function findForm() {
  /** @param {{target: HTMLFormElement}} event */
  const onsubmit = ({ target }) => (location.hash = profileLink(String(new FormData(target).get("name")).trim()));
  const label = "A player's name";
  const box = h("input", { name: "name", required: true, pattern: ".*\\S.*", placeholder: label, "aria-label": label });
  return h("form.inline", { onsubmit }, box, h("button", {}, "Find"));
}
