/** Time controls in words, and those that the page offers. */

import { catalog } from "../api/catalog.js";
import { duration } from "../ui/format.js";

/** What the server gives a turn in a rated game that names no clock. */
export const SLOWEST_TURN = "3 days";
/** And in a tournament or a league. */
export const BOT_TURN = "30 seconds";

/** By their usual names: minutes in the bank, and seconds that each turn adds. @type {Record<string, Clock>} */
export const USUAL_CLOCKS = {
  "5+5": { initial_seconds: 300, increment_seconds: 5 },
  "10+10": { initial_seconds: 600, increment_seconds: 10 },
  "20+15": { initial_seconds: 1200, increment_seconds: 15 },
};
export const DEFAULT_CLOCK = "10+10";

/** Empty without a clock. @param {TimeControl} control */
export function clockText({ clock, turn_seconds }) {
  const turn = turn_seconds ? `${duration(turn_seconds)} a turn` : "";
  if (!clock) return turn;
  const increment = clock.increment_seconds ? `, plus ${duration(clock.increment_seconds)} a turn` : "";
  return `${duration(clock.initial_seconds)} each${increment}${turn && `, and at most ${turn}`}`;
}

/** For a list. @param {TimeControl} control */
export function shortClockText({ clock, turn_seconds }) {
  if (!clock) return clockText({ turn_seconds });
  /** @param {number} seconds */
  const short = (seconds) =>
    duration(seconds)
      .replace(/minutes?/, "min")
      .replace(/seconds?/, "s");
  const bank = [clock.initial_seconds, clock.increment_seconds].flatMap((part) => (part ? short(part) : []));
  return `${bank.join(" + ")}${turn_seconds ? `, at most ${short(turn_seconds)} a turn` : ""}`;
}

/** @param {TimeControl} control */
export const firstTurnText = ({ turn_seconds }) =>
  duration(Math.min(catalog.limits.first_turn_seconds, turn_seconds ?? Infinity));

/** How many seconds an offer of such a game stands. A quick game must not start long after its maker has left. @param {TimeControl} control */
export function offerSeconds({ clock, turn_seconds }) {
  const isQuick = clock || (turn_seconds && turn_seconds < 3600);
  return isQuick ? 600 : 3 * 86_400;
}
