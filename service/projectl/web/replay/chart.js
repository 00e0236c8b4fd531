/** A chart over a game's moves, with a line for each seat. A click goes to that move. */

import { h } from "../ui/dom.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 130, 31, 8, 8, 18];

/** @typedef {{name: Child, points: [number, number][]}} Series Pairs of a ply and a value, in order. */
/** @typedef {{ply: number, value: number, kind: string, title: string, to: number}} Dot A click goes to `to`. */
/** @typedef {{label: string, series: Series[], range: number[], unit?: string, stepped?: boolean, dots?: Dot[]}} Chart */

/** @param {Chart} chart @param {import("./playback.js").Playback} playback */
export function drawChart({ label, series, range: [low, high], unit = "", stepped, dots = [] }, playback) {
  const [ply, plies] = [playback.game.ply, Math.max(1, playback.last)];
  const x = (/** @type {number} */ at) => LEFT + (at / plies) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ value) => TOP + ((high - value) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    return playback.seek(Math.round(((((clientX - box.left) / box.width) * WIDTH - LEFT) / (x(plies) - LEFT)) * plies));
  };
  const rules = [0, high / 2, high].map((value) => [
    h("path.rule", { d: `M${LEFT} ${y(value)}H${x(plies)}` }),
    h("text", { x: LEFT - 4, y: y(value) + 3, "text-anchor": "end" }, value + unit),
  ]);
  const now = series.map(({ points }) => points.findLast(([at]) => at <= ply)?.[1]);
  const lines = series.map(({ points }, seat) => {
    const path = points.map(([at, value], index) =>
      index && stepped ? `H${x(at)}V${y(value)}` : `${index ? "L" : "M"}${x(at)} ${y(value)}`,
    );
    const cursor = stepped && h("circle", { cx: x(ply), cy: y(now[seat] ?? 0), r: 3.5 });
    return h("g", { class: `seat-${seat}` }, h("path.line", { d: path.join("") }), cursor);
  });
  const marks = dots.map(({ ply: at, value, kind, title, to }) => {
    const jump = (/** @type {Event} */ event) => (event.stopPropagation(), playback.seek(to));
    return h("circle.dot", { class: kind, cx: x(at), cy: y(value), r: 4, onclick: jump }, h("title", {}, title));
  });
  const legend = series.map(({ name }, seat) =>
    h(
      "li",
      { class: `seat-${seat}` },
      h("svg", { viewBox: "0 0 24 6", "aria-hidden": true }, h("path.line", { d: "M0 3h24" })),
      h("span", {}, name),
      h("strong", {}, now[seat] !== undefined && now[seat] + unit),
    ),
  );
  return h(
    "div.chart",
    {},
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label, onclick },
      rules,
      h("text", { x: LEFT, y: HEIGHT - 3 }, "start"),
      h("text", { x: (LEFT + x(plies)) / 2, y: HEIGHT - 3, "text-anchor": "middle" }, label),
      h("text", { x: x(plies), y: HEIGHT - 3, "text-anchor": "end" }, `move ${plies}`),
      h("path.now", { d: `M${x(ply)} ${TOP}V${HEIGHT - BOTTOM}` }),
      lines,
      marks,
    ),
    h("ul", {}, legend),
  );
}
