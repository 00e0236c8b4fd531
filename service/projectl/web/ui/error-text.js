/** Errors in a player's words. The server's own messages are written for programmers. */

import { catalog } from "../api/catalog.js";
import { isTimeout } from "../api/failures.js";
import { ApiError, ProjectLError } from "../sdk/src/index.js";

const CHANGED = "The game changed just now. Look at it again, and then choose.";
const NO_FIT = "That piece does not fit there.";
const NO_SEAT = "This browser has no valid link for that. Ask for a new link, and open all of it.";
const TOO_SLOW = "The server did not answer in time. The connection may be slow, so try again in a moment.";
export const SIGN_UP_CLOSED =
  "Sign-up is closed on this server. Its operator can make a player for you, and send you its key.";

/** @type {Record<string, string>} */
const BY_CODE = {
  unauthorized: NO_SEAT,
  forbidden: NO_SEAT,
  insufficient_scope: "This key does not have the right to do that. Sign in with the player's own key.",
  banned: "The operator of this server has banned this player.",
  blocked: "You cannot play with this player, because one of you has blocked the other.",
  sign_up_closed: SIGN_UP_CLOSED,
  not_found: "It is not on this server. It may have been deleted, or the link may be cut off.",
  not_your_turn: "It is not your turn.",
  game_not_started: "The game begins when every seat is taken.",
  game_started: "The game has already begun.",
  game_not_over: "The game is not over yet.",
  seat_open: "That seat is already open.",
  game_over: "The game is over.",
  seat_taken: "Someone else was quicker, and has taken the seat.",
  seek_closed: "That seek no longer waits. Someone else was quicker, or its player has gone.",
  rating_out_of_range: "Your rating is outside the range that this player asks for.",
  too_many_no_shows: "You have missed the start of several games, so you cannot seek one for a while. Try again later.",
  league_cancelled: "This league has been stopped.",
  nothing_to_undo: "There is no move to undo.",
  nothing_to_redo: "There is no move to redo.",
  no_undo_request: "That request for an undo is no longer open.",
  no_invitation: "That invitation is no longer open.",
  name_taken: "Another player has this name, or one that looks the same. Choose another.",
  not_installed: "This server has no champion bot, reviews or hints, because it lacks their optional package.",
  stale_version: CHANGED,
  wrong_phase: CHANGED,
  puzzle_not_yours: CHANGED,
  invalid_order: CHANGED,
  action_not_allowed: "The rules do not let you do that now.",
  puzzle_not_available: "That puzzle is not in a row that you can take from.",
  too_many_puzzles: "You have four unfinished puzzles. Complete one before you take another.",
  black_limit: "Now that the end is near, you can take only one black puzzle a turn.",
  deck_empty: "That deck is empty.",
  piece_not_in_supply: "You no longer have that piece.",
  piece_not_in_reserve: "The reserve has run out of that piece.",
  invalid_upgrade: "That trade is no longer on offer.",
  invalid_reward: "That reward has just run out. Make the move again, and choose another.",
  master_already_used: "You have already played Master in this turn.",
  shape_mismatch: NO_FIT,
  outside_recess: NO_FIT,
  cell_occupied: NO_FIT,
  malformed_json: "This file is not a game record, or it is cut off.",
  too_large: "This is too large for the server.",
  rate_limited: "The server has had too many requests from you. Wait a minute, and try again.",
};

/** @type {Record<string, string>} */
const FIELDS = {
  name: "Name",
  turn_seconds: "Seconds a turn",
  initial_seconds: "Minutes for each player",
  increment_seconds: "Seconds added after each turn",
  seed: "Seed",
  games: "Games",
  players: "Players in a game",
  bots: "Entrants",
  seats: "Players",
  player: "Players",
};

/** @param {unknown} error */
export function errorText(error) {
  if (error instanceof TypeError || error instanceof ReferenceError) return "This page has a fault. Reload it.";
  if (error instanceof ApiError) return refusalText(error);
  if (error instanceof ProjectLError && isTimeout(error.cause)) return TOO_SLOW;
  if (error instanceof ProjectLError) return "The server cannot be reached. Check the connection, and try again.";
  return error instanceof Error ? error.message : String(error);
}

/** @param {ApiError} error */
function refusalText(error) {
  const { status, code } = error;
  if (code === "invalid_request") return fieldText(error);
  if (code === "invalid_record") return recordText(error);
  if (code === "limit_reached") return limitText(error);
  if (code === "undo_not_allowed") return undoText(error);
  const fallback = status >= 500 ? "The server is having trouble. Try again in a moment." : "The server refused that.";
  return BY_CODE[code] ?? fallback;
}

/** One code stands for several limits. @param {ApiError} error */
function limitText({ detail }) {
  if (detail.includes("invitations"))
    return "This player has not answered many of your invitations. Delete some first.";
  if (detail.includes("tokens"))
    return "This player has as many keys and apps as it may have. Revoke one on your profile.";
  if (detail.includes("blocks")) return "You have blocked as many players as you may. Unblock one first.";
  if (detail.includes("seeks")) return "You have as many open seeks as a player may have. Withdraw one first.";
  if (detail.includes("entries")) return "This league is full.";
  if (detail.includes("league")) return "This league has no room until some of its games have ended.";
  if (detail.includes("review")) return "This game is too long for the server to review.";
  return "This game has had too many undos or changes of seat. You can still play on.";
}

/** @param {ApiError} error */
function undoText({ detail }) {
  if (detail.includes("no time left")) return "That cannot be undone, because a player would have no time left.";
  return "That cannot be undone now. Any other request for an undo has to be answered first.";
}

/** Names the field by its label in the form. @param {ApiError} error */
function fieldText({ errors = {} }) {
  const [path = "", [message = ""] = []] = Object.entries(errors).at(0) ?? [];
  const name = path.split(".").findLast((part) => !/^\d+$/.test(part)) ?? "";
  const label = catalog.options.find((option) => option.name === name)?.title ?? FIELDS[name];
  if (!label) return "The server does not accept these choices.";
  const isPlain = !/[_{}[\]"`]|null|U\+/.test(message);
  return `${label}: ${isPlain ? message : "The server does not accept this value."}`;
}

/** @param {ApiError} error */
function recordText({ detail, problem: { ply }, errors = {} }) {
  // A mistake in the notation is worded for the person who typed it.
  if (/ at line \d+, column \d+: /.test(detail)) return detail;
  const line = detail.match(/\bline (\d+)/)?.[1];
  if (ply) return `This record cannot be replayed: its move ${ply} is damaged or breaks the rules.`;
  if ("format_version" in errors || "rules_version" in errors) return "This server cannot read this record's version.";
  return `This file is not a game record, or it is damaged or cut off${line ? ` at line ${line}` : ""}.`;
}
