/** A league's standings: a row for each version that has entered. */

import { presence } from "../players/player-list.js";
import { h } from "../ui/dom.js";
import { profileLink } from "../ui/links.js";
import { standingsTable } from "../ui/standings.js";
import { playerName } from "../ui/widgets.js";

const FIRST_ROWS = 20;

/** @param {LeagueStanding} standing */
export const entryText = ({ player, bot, version }) => [player ?? bot, version].filter(Boolean).join(" ");

/** @param {LeagueStanding} standing */
export const entryName = ({ player, bot, version }) => [
  playerName(player ?? bot),
  version && [" ", h("bdi.version", {}, version)],
];

export class LeagueStandings {
  #showsAll = false;

  /** @param {League} league @param {Map<number, string>} colors The classes of the entries that the chart names. */
  draw({ standings, status }, colors) {
    if (!standings.length) return h("p.muted", {}, "Nobody has entered yet.");
    // An entry with no game has no rating to be ranked by.
    const rows = standings.toSorted((a, b) => Number(!a.games) - Number(!b.games));
    const label = this.#showsAll ? `Only the first ${FIRST_ROWS}` : `All ${rows.length} entries`;
    const toggle = h("button.quiet", { onclick: () => (this.#showsAll = !this.#showsAll) }, label);
    const [table, note] = tableOf(this.#showsAll ? rows : rows.slice(0, FIRST_ROWS), status, colors);
    return [table, rows.length > FIRST_ROWS && toggle, note];
  }
}

/** @param {LeagueStanding[]} rows @param {string} status @param {Map<number, string>} colors */
function tableOf(rows, status, colors) {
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
