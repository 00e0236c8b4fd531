/** The standings of a tournament or a league, with every rating's interval drawn on one scale. */

import { h } from "./dom.js";
import { signed } from "./format.js";

/** @typedef {Pick<Standing, "games" | "wins" | "rating" | "rating_low" | "rating_high">} Rated */

/** @param {number} rating */
export const wholeRating = (rating) => signed(Math.round(rating));

/**
 * @template {Rated} T
 * @param {T[]} standings
 * @param {[string, string]} headings Of the names, and of the one column that differs between tables.
 * @param {(standing: T) => {props: Props, name: Child, figure: Child}} describe
 */
export function standingsTable(standings, [who, what], describe) {
  const played = standings.filter(({ games }) => games);
  const reach = Math.max(50, ...played.flatMap(({ rating_low, rating_high }) => [-rating_low, rating_high]));
  const columns = [who, "Games", "Wins", what, "Rating", "95% interval"].map((name) => h("th", { scope: "col" }, name));
  const rows = standings.map((standing) => {
    const { props, name, figure } = describe(standing);
    return h(
      "tr",
      props,
      h("th", { scope: "row" }, name),
      h("td", {}, standing.games),
      h("td", {}, Number(standing.wins.toFixed(1))),
      h("td", {}, figure),
      h("td.total", {}, standing.games ? wholeRating(standing.rating) : "–"),
      h("td.interval", {}, standing.games > 0 && interval(standing, reach)),
    );
  });
  const note =
    "Ratings are on the Elo scale. The true rating lies on its bar 19 times in 20; more games shorten the bars.";
  return [h("table.standings", {}, h("thead", {}, h("tr", {}, columns)), h("tbody", {}, rows)), h("small", {}, note)];
}

/** @param {Rated} standing @param {number} reach */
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
    h("small", {}, `${wholeRating(rating_low)} to ${wholeRating(rating_high)}`),
  ];
}
