/** Points over time, from the effects in the log. */

import { cards } from "../api/catalog.js";
import { h } from "../ui/dom.js";
import { seatName } from "../ui/names.js";

const [WIDTH, HEIGHT, LEFT, RIGHT, TOP, BOTTOM] = [300, 150, 24, 8, 8, 18];

/** @typedef {{name: Child, points: number[]}} Series The points are by ply. */

/** The last point of a finished game is the final score, with its penalties. @param {Game} game @param {GameEvent[]} moves */
export function pointsOverTime(game, moves) {
  const { players, opponent, result } = game;
  const names = [...players.map(({ seat }) => seatName(game, seat)), ...(opponent ? ["Opponent"] : [])];
  /** @type {Series[]} */
  const series = names.map((name) => ({ name, points: [0] }));
  moves.forEach(({ seat = 0, effects = [] }, index) => {
    for (const { points } of series) points.push(points[index]);
    for (const { type, puzzle } of effects) {
      const scorer = { completed: seat, opponent_moved: players.length }[type];
      if (puzzle && scorer !== undefined) series[scorer].points[index + 1] += cards[puzzle].points;
    }
  });
  result?.scores.forEach((score, seat) => (series[seat].points[moves.length] = score));
  return series;
}

/** @param {Series[]} series @param {number} ply @param {(ply: number) => unknown} goTo */
export function chart(series, ply, goTo) {
  const plies = Math.max(1, series[0].points.length - 1);
  const all = series.flatMap(({ points }) => [...new Set(points)]);
  const [low, high] = [Math.min(...all), Math.ceil(Math.max(1, ...all) / 10) * 10];
  const x = (/** @type {number} */ at) => LEFT + (at / plies) * (WIDTH - LEFT - RIGHT);
  const y = (/** @type {number} */ points) => TOP + ((high - points) / (high - low)) * (HEIGHT - TOP - BOTTOM);
  /** @param {MouseEvent & {currentTarget: Element}} event */
  const onclick = ({ clientX, currentTarget }) => {
    const box = currentTarget.getBoundingClientRect();
    return goTo(Math.round(((((clientX - box.left) / box.width) * WIDTH - LEFT) / (WIDTH - LEFT - RIGHT)) * plies));
  };
  const rules = [0, high / 2, high].map((points) => [
    h("path.rule", { d: `M${LEFT} ${y(points)}H${x(plies)}` }),
    h("text", { x: LEFT - 5, y: y(points) + 3, "text-anchor": "end" }, points),
  ]);
  const lines = series.map(({ points }, seat) => {
    const steps = points.map((value, at) => (value === points[at - 1] ? "" : `H${x(at)}V${y(value)}`)).join("");
    return h(
      "g",
      { class: `seat-${seat}` },
      h("path.line", { d: `M${LEFT} ${y(0)}${steps}H${x(points.length - 1)}` }),
      h("circle", { cx: x(ply), cy: y(points[ply] ?? 0), r: 3.5 }),
    );
  });
  const legend = series.map(({ name, points }, seat) =>
    h(
      "li",
      { class: `seat-${seat}` },
      h("svg", { viewBox: "0 0 24 6", "aria-hidden": true }, h("path.line", { d: "M0 3h24" })),
      h("span", {}, name),
      h("strong", {}, points[ply]),
    ),
  );
  const axis = [
    h("text", { x: LEFT, y: HEIGHT - 3 }, "start"),
    h("text", { x: x(plies), y: HEIGHT - 3, "text-anchor": "end" }, `move ${plies}`),
  ];
  return h(
    "section.panel.chart",
    {},
    h("h2", {}, "Points"),
    h(
      "svg",
      { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Points over time", onclick },
      rules,
      axis,
      h("path.now", { d: `M${x(ply)} ${TOP}V${HEIGHT - BOTTOM}` }),
      lines,
    ),
    h("ul", {}, legend),
  );
}
