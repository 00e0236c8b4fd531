/** The ratings over a league's life. Fifty colours cannot be told apart, so only the leaders and one more get one. */

import { lineChart, Plot } from "../ui/chart.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/render.js";
import { wholeRating } from "../ui/standings.js";
import { field, panel, select } from "../ui/widgets.js";
import { entryName, entryText } from "./standings.js";

const LEADERS = 5;
const STEPS = [25, 50, 100, 200, 250, 500, 1000];

const isNarrow = matchMedia("(max-width: 720px)");
isNarrow.addEventListener("change", redraw);

export class RatingChart {
  /** @type {RatingHistory[]} */
  histories = [];
  /** @type {number | undefined} The entry that the visitor has picked out. */
  #picked;

  /** The class of each entry that has a colour. Leaders that only swap places keep theirs. @param {League} league */
  colors({ standings }) {
    const leaders = standings
      .filter(({ games }) => games)
      .toSorted((a, b) => Number(a.retired) - Number(b.retired))
      .slice(0, LEADERS)
      .map(({ entry }) => entry)
      .sort((a, b) => a - b);
    const colors = new Map(leaders.map((entry, index) => [entry, `seat-${index}`]));
    if (this.#picked !== undefined && !colors.has(this.#picked)) colors.set(this.#picked, `seat-${LEADERS}`);
    return colors;
  }

  /** @param {League} league */
  draw(league) {
    const pointsOf = new Map(this.histories.map(({ entry, points }) => [entry, points.filter(({ games }) => games)]));
    const entries = league.standings.filter(({ entry }) => pointsOf.get(entry)?.length);
    if (!entries.length) return null;
    const all = [...pointsOf.values()].flat();
    const ticks = ticksAround(all.map(({ rating }) => rating));
    const last = Math.max(1, ...all.map(({ played }) => played));
    const plot = new Plot(isNarrow.matches ? [320, 220] : [720, 250], last, [ticks[0], ticks[ticks.length - 1]]);
    const colors = this.colors(league);
    const lines = entries
      .toSorted((a, b) => Number(colors.has(a.entry)) - Number(colors.has(b.entry)))
      .map((standing) => {
        const color = colors.get(standing.entry);
        const points = pointsOf.get(standing.entry) ?? [];
        const end = points[points.length - 1];
        return {
          points: points.map(({ played, rating }) => /** @type {[number, number]} */ ([played, rating])),
          class: `${color ?? "faint"}${standing.entry === this.#picked ? " picked" : ""}`,
          name: color && entryName(standing),
          value: wholeRating(standing.rating),
          extra: [
            h("title", {}, entryText(standing)),
            color && h("circle", { cx: plot.x(end.played), cy: plot.y(end.rating), r: 3.5 }),
          ],
          onclick: () => (this.#picked = standing.entry),
        };
      });
    const chart = lineChart(plot, {
      label: "Ratings",
      caption: "Games played",
      ends: ["start", `game ${last}`],
      ticks: ticks.map((value) => [value, wholeRating(value)]),
      lines,
    });
    return panel("Rating history", chart, entries.length > LEADERS && this.#picker(entries));
  }

  /** @param {LeagueStanding[]} entries */
  #picker(entries) {
    const choices = entries.map((each) => /** @type {[string, string]} */ ([String(each.entry), entryText(each)]));
    const pick = (/** @type {string} */ value) => (this.#picked = value ? Number(value) : undefined);
    const box = select([["", "Only the leaders"], ...choices], String(this.#picked ?? ""), pick);
    return h("div.fields", {}, field("Pick out an entry", box));
  }
}

/** A few round values that span these and 0. @param {number[]} values */
function ticksAround(values) {
  const [low, high] = [Math.min(-1, ...values), Math.max(1, ...values)];
  const step = STEPS.find((each) => (high - low) / each <= 6) ?? STEPS[STEPS.length - 1];
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, index) => (first + index) * step);
}
