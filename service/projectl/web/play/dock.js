/** The bar at the bottom: the hint, the seat's pieces and its buttons. */

import { flipped, rotated } from "../art/cells.js";
import { icon } from "../art/icons.js";
import { pieceArt } from "../art/piece.js";
import { h } from "../page/dom.js";
import { tool } from "../page/widgets.js";
import { counted } from "../page/words.js";
import { hint } from "./hints.js";
import { holdByKeyboard } from "./keys.js";
import { undoButtons } from "./undo.js";

/** @import { Hand } from "./hand.js" */
/** @import { Moves } from "./moves.js" */

/** @param {Moves} moves */
export function dock(moves) {
  const { sitting, hand } = moves;
  const player = sitting.seat === undefined ? undefined : sitting.game.players[sitting.seat];
  const pieces = (hand?.pieces ?? Object.entries(player?.supply ?? {})).map(([shape, count]) =>
    token(shape, count, hand),
  );
  return h(
    "section.dock",
    { class: hand && "ready", "aria-label": "Your move", tabindex: -1 },
    h("p.hint", { role: "status" }, hint(sitting, hand)),
    player && !sitting.game.result && h("div.tokens", { role: "group", "aria-label": "Your pieces" }, pieces),
    h(
      "div.buttons",
      {},
      sitting.pacing && h("button", { onclick: () => sitting.skip() }, icon("last"), "Skip ahead"),
      hand?.piece && handButtons(hand, moves),
      hand && (hand.finishing || hand.mastering ? stagingButtons(hand, moves) : actionButtons(hand, moves)),
      player && !hand?.piece && !hand?.staged.length && undoButtons(sitting),
    ),
  );
}

/** @param {string} shape @param {number} count @param {Hand | undefined} hand */
function token(shape, count, hand) {
  const held = hand?.piece === shape;
  return h(
    "button.token",
    {
      key: shape,
      "aria-label": `Piece ${shape}, ${count} left`,
      "aria-pressed": held,
      "aria-disabled": !hand || !count,
      onclick: (event) =>
        hand && (held ? hand.hold() : event.detail ? pickUp(hand, shape) : holdByKeyboard(hand, shape)),
      // Dragging a piece out picks it up, and letting go over a puzzle lays it.
      onpointerleave: (event) => event.pointerType === "mouse" && event.buttons === 1 && !held && hand?.hold(shape),
    },
    pieceArt(shape, held ? hand.cells : undefined),
    count !== 1 && h("span.count", { key: count }, count),
  );
}

/** On a phone the puzzles may be out of view. @param {Hand} hand @param {string} shape */
function pickUp(hand, shape) {
  hand.hold(shape);
  document.querySelector(".own")?.scrollIntoView({ block: "nearest" });
}

/** @param {Hand} hand @param {Moves} moves */
function handButtons(hand, moves) {
  return [
    tool("rotate", "Rotate", () => hand.turn(rotated)),
    tool("flip", "Flip", () => hand.turn(flipped)),
    h("button.primary.for-touch", { onclick: () => moves.lay(), "aria-disabled": !hand.preview }, "Place"),
  ];
}

/** @param {Hand} hand @param {Moves} moves */
function actionButtons(hand, moves) {
  const { actions, master_available } = hand.legal;
  const upgrades = actions.filter((action) => action.type === "upgrade");
  const free = upgrades.filter(({ give }) => !give);
  const pass = actions.find(({ type }) => type === "pass");
  const master = {
    onclick: () => hand.toggleMaster(),
    "aria-disabled": !master_available,
    title: "Once a turn: one piece into each of your puzzles",
  };
  return [
    !hand.piece &&
      free.length === 1 &&
      h(
        "button",
        { onclick: () => moves.act(free[0]), "aria-label": `Take a new ${free[0].take}` },
        "New ",
        pieceArt(free[0].take),
      ),
    h("button", { onclick: () => moves.upgrade(), "aria-disabled": !upgrades.length }, icon("upgrade"), "Upgrade"),
    h("button.master", master, icon("master"), "Master"),
    pass && !hand.piece && h("button", { onclick: () => moves.act(pass) }, "Pass"),
  ];
}

/** @param {Hand} hand @param {Moves} moves */
function stagingButtons(hand, moves) {
  const { length } = hand.staged;
  const finish = length ? `Finish for ${counted(length, "point")}` : "Finish without touches";
  return [
    length > 0 && !hand.piece && h("button", { onclick: () => hand.unstage(hand.staged.at(-1)) }, "Take back"),
    hand.mastering && h("button", { onclick: () => hand.toggleMaster() }, "Cancel"),
    h(
      "button.primary",
      {
        onclick: () => moves.commit(),
        "aria-disabled": hand.mastering && !length,
        class: hand.piece && "not-for-touch",
      },
      hand.finishing ? finish : "Confirm Master",
    ),
  ];
}
