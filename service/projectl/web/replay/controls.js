/** The bar at the bottom of a replay. */

import { lastMove } from "../game/log.js";
import { h } from "../ui/dom.js";
import { iconButton, REPEATABLE, select } from "../ui/widgets.js";
import { editComment } from "./comments.js";
import { forkGame, mayFork } from "./fork.js";

/** @import { Playback } from "./playback.js" */

/** @type {[string, string][]} */
const SPEEDS = [
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["5", "5×"],
];

/** @param {Playback} playback @param {Child} notes @param {(() => unknown) | undefined} nextMistake */
export function playbackControls(playback, notes, nextMistake) {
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
    notes,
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
      nextMistake && h("button", { ...REPEATABLE, onclick: nextMistake }, "Next mistake"),
      iconButton("comment", "Comment", () => editComment(playback), { "aria-disabled": !game.ply }),
    ),
    select(SPEEDS, String(playback.speed), (value) => (playback.speed = Number(value)), "Speed"),
    mayFork(session.game) &&
      iconButton("fork", "Play on from here", () => (playback.pause(), forkGame(session, game)), {
        "aria-disabled": Boolean(game.result),
      }),
  );
}
