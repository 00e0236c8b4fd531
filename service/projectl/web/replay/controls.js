/** The bar at the bottom of a replay, and its keys. */

import { lastMove } from "../game/log.js";
import { h } from "../ui/dom.js";
import { iconButton, REPEATABLE, select } from "../ui/widgets.js";

/** @import { Playback } from "./playback.js" */

/** @type {[string, string][]} */
const SPEEDS = [
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["5", "5×"],
];

/** @param {KeyboardEvent} event @param {Playback} playback @param {Record<string, () => unknown>} more By key. */
export function playbackKey(event, playback, more = {}) {
  /** @type {Record<string, (() => unknown) | false>} */
  const commands = {
    arrowleft: () => playback.seek(playback.ply - 1),
    arrowright: () => playback.seek(playback.ply + 1),
    home: () => playback.seek(0),
    end: () => playback.seek(playback.last),
    " ": !(event.target instanceof HTMLButtonElement) && (() => playback.toggle()),
    ...more,
  };
  const command = commands[event.key.toLowerCase()];
  if (!command || playback.session.gone) return;
  event.preventDefault();
  return command();
}

/** @param {Playback} playback @param {{notes?: Child, besideTrack?: Child, atTheEnd?: Child}} extras */
export function playbackControls(playback, { notes, besideTrack, atTheEnd } = {}) {
  const { session, game, ply, last, playing } = playback;
  /** @param {"first" | "back" | "next" | "last"} name @param {string} label @param {number} to */
  const step = (name, label, to) =>
    iconButton(name, label, () => playback.seek(to), {
      ...REPEATABLE,
      "aria-disabled": to === ply || to < 0 || to > last,
    });
  const toggle = { class: "primary", key: "toggle" };
  return h(
    "section.action-bar.playback",
    { "aria-label": "Replay controls" },
    h(
      "p.instruction",
      { role: "status" },
      h("strong", {}, `Move ${game.ply} of ${last}.`),
      " ",
      lastMove(game, session) ?? "The deal.",
    ),
    notes && h("div.notes", { key: `notes ${game.ply}`, tabindex: 0 }, notes),
    h(
      "div.steps",
      {},
      step("first", "First move", 0),
      step("back", "Step back", ply - 1),
      iconButton(playing ? "pause" : "play", playing ? "Pause" : "Autoplay", () => playback.toggle(), toggle),
      step("next", "Step forward", ply + 1),
      step("last", "Last move", last),
    ),
    h(
      "div.track",
      {},
      h("input", {
        type: "range",
        min: 0,
        max: last,
        value: ply,
        "aria-label": "Move",
        oninput: (event) => playback.seek(Number(event.target.value)),
      }),
      besideTrack,
    ),
    select(SPEEDS, String(playback.speed), (value) => (playback.speed = Number(value)), "Speed"),
    atTheEnd,
  );
}
