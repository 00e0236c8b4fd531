/** Points over time, from the effects in the log. */

import { cards } from "../api/catalog.js";
import { currentMoves } from "../game/history.js";
import { seatName } from "../ui/names.js";
import { drawChart } from "./chart.js";

/** The last point of a finished game is the final score, with its penalties. @param {import("./playback.js").Playback} playback */
export function pointsTab(playback) {
  const { game, events } = playback.session;
  const names = [...game.players.map(({ seat }) => seatName(game, seat)), ...(game.opponent ? ["Opponent"] : [])];
  /** @type {import("./chart.js").Series[]} */
  const series = names.map((name) => ({ name, points: [[0, 0]] }));
  const totals = names.map(() => 0);
  currentMoves(events.slice(0, game.version)).forEach(({ seat = 0, effects = [] }, index) => {
    for (const { type, puzzle } of effects) {
      if (!puzzle || (type !== "completed" && type !== "opponent_moved")) continue;
      const scorer = type === "completed" ? seat : game.players.length;
      totals[scorer] += cards[puzzle].points;
      series[scorer].points.push([index + 1, totals[scorer]]);
    }
  });
  series.forEach(({ points }, seat) => points.push([game.ply, game.result?.scores[seat] ?? totals[seat]]));
  const values = series.flatMap(({ points }) => points.map(([, value]) => value));
  const range = [Math.min(...values), Math.ceil(Math.max(1, ...values) / 10) * 10];
  return drawChart({ label: "Points", series, range, stepped: true }, playback);
}
