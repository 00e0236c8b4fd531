/** A league's standings: a row for each version that has entered. */

import { presence } from "../players/player-list.js";
import { h } from "../ui/dom.js";
import { profileLink } from "../ui/links.js";
import { standingsTable } from "../ui/standings.js";
import { playerName } from "../ui/widgets.js";

/** @param {LeagueStanding} standing */
export const entryText = ({ player, bot, version }) => [player ?? bot, version].filter(Boolean).join(" ");

/** @param {LeagueStanding} standing */
export const entryName = ({ player, bot, version }) => [
  playerName(player ?? bot),
  version && [" ", h("bdi.version", {}, version)],
];

/** @param {League} league @param {Map<number, string>} colors The classes of the entries that the chart names. */
export function leagueStandings({ standings, status }, colors) {
  if (!standings.length) return h("p.muted", {}, "Nobody has entered yet.");
  // An entry with no game has no rating to be ranked by.
  const rows = standings.toSorted((a, b) => Number(!a.games) - Number(!b.games));
  return standingsTable(rows, ["Entry", "No-shows"], (standing) => ({
    props: { key: standing.entry, class: [colors.get(standing.entry) ?? "faint", standing.retired && "retired"] },
    name: [
      status === "running" && !standing.retired && presence(standing),
      h("a", { href: profileLink(standing.player ?? standing.bot ?? "") }, entryName(standing)),
      standing.bot && [" ", h("span.chip", {}, "built in")],
      standing.retired && [" ", h("span.chip", {}, "retired")],
    ],
    figure: standing.no_shows,
  }));
}
