/** A tournament's standings, with each entrant's mean score and forfeits. */

import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { standingsTable } from "../ui/standings.js";
import { playerName } from "../ui/widgets.js";

/** @type {Record<string, string>} */
const CAUSES = { timeout: "out of time", resign: "resigned" };

/** @param {Standing[]} standings */
export const tournamentStandings = (standings) =>
  standingsTable(standings, ["Entrant", "Mean score"], (standing) => ({
    props: { key: standing.entrant, class: `seat-${standing.entrant % 6}` },
    name: [playerName(standing.name), forfeits(standing)],
    figure: standing.games ? standing.mean_score.toFixed(1) : "–",
  }));

/** @param {Standing} standing */
function forfeits({ forfeits, forfeit_causes }) {
  const causes = forfeit_causes?.map(({ cause, count }) => `${count} ${CAUSES[cause] ?? cause}`);
  return forfeits > 0 && h("small.forfeits", {}, `${plural(forfeits, "forfeit")}: ${causes.join(", ")}`);
}
