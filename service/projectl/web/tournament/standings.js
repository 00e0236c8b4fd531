/** The standings, with every rating's interval drawn on one scale. */

import { h } from "../ui/dom.js";
import { plural, signed } from "../ui/format.js";
import { playerName } from "../ui/widgets.js";

const COLUMNS = ["Entrant", "Games", "Wins", "Mean score", "Rating", "95% interval"];
/** @type {Record<string, string>} */
const CAUSES = { timeout: "out of time", resign: "resigned" };

/** @param {number} rating */
const whole = (rating) => signed(Math.round(rating));

/** @param {Standing[]} standings */
export function standingsTable(standings) {
  const reach = Math.max(50, ...standings.flatMap(({ rating_low, rating_high }) => [-rating_low, rating_high]));
  const rows = standings.map((standing) =>
    h(
      "tr",
      { key: standing.entrant, class: `seat-${standing.entrant % 6}` },
      h("th", { scope: "row" }, playerName(standing.name), forfeits(standing)),
      h("td", {}, standing.games),
      h("td", {}, Number(standing.wins.toFixed(1))),
      h("td", {}, standing.games ? standing.mean_score.toFixed(1) : "–"),
      h("td.total", {}, standing.games ? whole(standing.rating) : "–"),
      h("td.interval", {}, standing.games > 0 && interval(standing, reach)),
    ),
  );
  return h(
    "table.standings",
    {},
    h(
      "thead",
      {},
      h(
        "tr",
        {},
        COLUMNS.map((name) => h("th", { scope: "col" }, name)),
      ),
    ),
    h("tbody", {}, rows),
  );
}

/** @param {Standing} standing */
function forfeits({ forfeits, forfeit_causes }) {
  const causes = forfeit_causes?.map(({ cause, count }) => `${count} ${CAUSES[cause] ?? cause}`);
  return forfeits > 0 && h("small.forfeits", {}, `${plural(forfeits, "forfeit")}: ${causes.join(", ")}`);
}

/** @param {Standing} standing @param {number} reach */
function interval({ rating, rating_low, rating_high }, reach) {
  const x = (/** @type {number} */ value) => `${50 + (value / reach) * 46}%`;
  return [
    h(
      "svg",
      { "aria-hidden": true },
      h("line.zero", { x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
      h("line.span", { x1: x(rating_low), x2: x(rating_high), y1: "50%", y2: "50%" }),
      h("circle", { cx: x(rating), cy: "50%", r: 6 }),
    ),
    h("small", {}, `${whole(rating_low)} to ${whole(rating_high)}`),
  ];
}
