/** The times that run at a table: the seats' banks, the limit on a turn, and the end of an offer. */

import { serverNow } from "../api/client.js";
import { icon } from "../art/icons.js";
import { h } from "../ui/dom.js";
import { nameOf } from "../ui/format.js";

const URGENT_SECONDS = 10;

/** @param {string} time */
const secondsUntil = (time) => (Date.parse(time) - serverNow()) / 1000;

/** @param {number} left In seconds. */
function countdown(left) {
  const seconds = Math.max(0, Math.floor(left));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  if (hours >= 24) return `${Math.floor(hours / 24)} d ${hours % 24} h`;
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, index) => String(part).padStart(index ? 2 : 1, "0")).join(":");
}

/** Whether the seat would time out before its bank is empty. @param {Bank} bank */
function hasEarlierLimit({ deadline, running_since, time_left }) {
  if (!deadline) return false;
  // The times are rounded to milliseconds.
  return !running_since || Date.parse(running_since) + time_left * 1000 - Date.parse(deadline) > 10;
}

/** A seat's bank. It is lit while it is the time that would run out first. @param {Game} game @param {Player} player */
export function bankTimer(game, { seat, bank, time_left }) {
  if (time_left === null || game.status === "waiting") return null;
  // After an outage, a bank may start in the future.
  const left = time_left + Math.min(0, bank?.running_since ? secondsUntil(bank.running_since) : 0);
  const isLit = bank?.running_since && !hasEarlierLimit(bank);
  const label = `Time left for ${nameOf(game, seat)}`;
  const classes = isLit && ["lit", left <= URGENT_SECONDS && "urgent"].filter(Boolean).join(" ");
  return h("span.bank", { role: "timer", class: classes, "aria-label": label, title: label }, countdown(left));
}

/** The time for this turn, unless a bank ends sooner. @param {Game} game @param {number} [own] The seat on screen. */
export function turnTimer(game, own) {
  if (!game.deadline) return null;
  if (!game.clock) return h("span.turn-limit", {}, timerChip(game.deadline), h("span", {}, "left for this turn"));
  const running = game.players.filter(({ bank }) => bank?.deadline);
  const { seat, bank } =
    running.find((each) => each.seat === own) ?? running.find((each) => each.bank?.deadline === game.deadline) ?? {};
  if (seat === undefined || !bank?.deadline || !hasEarlierLimit(bank)) return null;
  const whose = seat === own ? "your" : [h("bdi", {}, nameOf(game, seat)), "'s"];
  const what = bank.first_turn ? ["for ", whose, " first turn. Then the clock starts."] : ["left for ", whose, " turn"];
  return h("span.turn-limit", {}, timerChip(bank.deadline, "warm"), h("span", {}, what));
}

/** @param {string} deadline @param {string} [tone] */
function timerChip(deadline, tone) {
  const left = secondsUntil(deadline);
  const props = { role: "timer", class: left <= URGENT_SECONDS ? "bad" : tone, title: "Time left for this turn" };
  return h("span.chip", props, icon("clock"), countdown(left));
}

/** All the times together, for a screen that does not show all the boards at once. @param {Game} game @param {number} [own] */
export function bankStrip(game, own) {
  const seats = game.players
    .filter(({ time_left }) => time_left !== null)
    .map((player) =>
      h(
        "span.seat-bank",
        { class: `seat-${player.seat}` },
        h("bdi", {}, player.seat === own ? "You" : nameOf(game, player.seat)),
        bankTimer(game, player),
      ),
    );
  const limit = turnTimer(game, own);
  return game.status === "active" && (seats.length > 0 || limit) && h("div.banks", {}, seats, limit);
}

/** When a waiting game goes. @param {Game} game */
export const expiryText = ({ status, expires_at }) =>
  status === "waiting" &&
  expires_at && [" The offer ends in ", h("span.expiry", { role: "timer" }, countdown(secondsUntil(expires_at))), "."];

/** The page's idea of the server's time may be two seconds out. @param {Game} game */
export const hasExpired = ({ status, expires_at }) =>
  status === "waiting" && expires_at !== null && secondsUntil(expires_at) < 2;
