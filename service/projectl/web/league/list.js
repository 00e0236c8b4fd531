/** The start screen's leagues: the public ones, and those that this browser remembers. */

import { background } from "../api/client.js";
import { shortClockText } from "../game/clock-text.js";
import { forgetButton, listRow } from "../home/game-list.js";
import { h } from "../ui/dom.js";
import { dateTime, plural } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { PagedList } from "../ui/paged-list.js";
import { savedLeagues } from "../ui/storage.js";
import { panel, playerName } from "../ui/widgets.js";

export const leagueList = () =>
  new PagedList(async (cursor) => {
    const page = await background.listLeagues({ cursor, limit: 6 });
    return [page.leagues, page.next_cursor];
  });

/** @param {PagedList<LeagueSummary>} list */
export function leaguesPanel(list) {
  const saved = savedLeagues
    .all()
    .filter(({ id }) => !list.items.some((league) => league.id === id))
    .map(({ id, title, seen }) => {
      const forget = forgetButton("league", () => savedLeagues.remove(id));
      return listRow(id, linkTo("league", id), playerName(title), dateTime(seen), null, forget);
    });
  const listed = list.items.map((league) => {
    const facts = [plural(league.entries, "entry", "entries"), plural(league.played, "game"), shortClockText(league)];
    return listRow(league.id, linkTo("league", league.id), playerName(league.name), facts.join(" · "), null);
  });
  return panel(
    "Leagues",
    saved.length + listed.length
      ? h("ul.list", {}, saved, listed)
      : h("p.muted", {}, "A league is a standing ladder for bots. None is public just now."),
    list.moreButton("More leagues"),
    h("a.button", { href: "#/new-league" }, "Create a league"),
  );
}
