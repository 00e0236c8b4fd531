/** A chart over a game's moves, with a line for each seat. A click goes to that move. */

import { lineChart, Plot } from "../ui/chart.js";
import { h } from "../ui/dom.js";

const SIZE = [300, 130];

/** @typedef {{name: Child, points: [number, number][]}} Series Pairs of a ply and a value, in order. */
/** @typedef {{ply: number, value: number, kind: string, title: string, to: number}} Dot A click goes to `to`. */
/** @typedef {{label: string, series: Series[], range: number[], unit?: string, stepped?: boolean, dots?: Dot[]}} Chart */

/** @param {Chart} chart @param {import("./playback.js").Playback} playback */
export function drawChart({ label, series, range, unit = "", stepped, dots = [] }, playback) {
  const { ply } = playback.game;
  const plot = new Plot(SIZE, Math.max(1, playback.last), range);
  const { x, y } = plot;
  const lines = series.map(({ name, points }, seat) => {
    const now = points.findLast(([at]) => at <= ply)?.[1];
    const extra = stepped && h("circle", { cx: x(ply), cy: y(now ?? 0), r: 3.5 });
    return { name, points, extra, class: `seat-${seat}`, value: now !== undefined && now + unit };
  });
  const marks = dots.map(({ ply: at, value, kind, title, to }) => {
    const jump = (/** @type {Event} */ event) => (event.stopPropagation(), playback.seek(to));
    return h("circle.dot", { class: kind, cx: x(at), cy: y(value), r: 4, onclick: jump }, h("title", {}, title));
  });
  return lineChart(plot, {
    label,
    ends: ["start", `move ${plot.last}`],
    ticks: [0, range[1] / 2, range[1]].map((value) => [value, value + unit]),
    lines,
    stepped,
    below: h("path.now", { d: `M${x(ply)} ${plot.top}V${plot.bottom}` }),
    above: marks,
    onclick: (event) => playback.seek(Math.round(plot.at(event))),
  });
}
