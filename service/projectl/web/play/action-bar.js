/** The bar at the bottom: what to do next, the seat's pieces and its buttons. */

import { flipped, rotated } from "../art/geometry.js";
import { icon } from "../art/icons.js";
import { pieceArt } from "../art/piece.js";
import { endingText } from "../game/status.js";
import { placementsOf } from "../game/history.js";
import { actionKey, stepMarks } from "../game/suggestion.js";
import { bankStrip } from "../game/timers.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { iconButton, REPEATABLE } from "../ui/widgets.js";
import { showPuzzles, startDrag } from "./drag.js";
import { instruction } from "./instruction.js";
import { holdByKeyboard, keyOf, takeBackLast } from "./shortcuts.js";
import { undoButtons } from "./undo.js";

/** @import { MoveDraft } from "./move-draft.js" */
/** @import { MoveController } from "./move-controller.js" */

/** @param {MoveController} controller */
export function actionBar(controller) {
  const { session, draft } = controller;
  const ending = endingText(session.game);
  const player = session.seat === undefined ? undefined : session.game.players[session.seat];
  const pieces = (draft?.pieces ?? Object.entries(player?.supply ?? {})).map(([shape, count]) =>
    pieceButton(shape, count, controller),
  );
  return h(
    "section.action-bar",
    { class: draft && "ready", "aria-label": "Your move", tabindex: -1 },
    bankStrip(session.game, session.seat),
    h(
      "p.instruction",
      { role: "status" },
      ending && [h("span.chip.ending", {}, ending), " "],
      instruction(session, draft, controller.hint),
    ),
    player && !session.game.result && h("div.tokens", { role: "group", "aria-label": "Your pieces" }, pieces),
    h(
      "div.buttons",
      {},
      session.animating && h("button", { onclick: () => session.skip() }, icon("last"), "Skip ahead"),
      draft?.piece && rotationButtons(draft, controller),
      draft &&
        (draft.isFinish || draft.isMaster ? stagingButtons(draft, controller) : actionButtons(draft, controller)),
      !draft?.piece && controller.hint.button(),
      player && !draft?.piece && !draft?.staged.length && undoButtons(session),
    ),
  );
}

/** The steps of a hint that need a button. @param {MoveController} controller @param {(action: Action) => unknown} uses */
const marks = (controller, uses) => stepMarks(controller.hint.suggestion, uses);

/** @param {string} shape @param {number} count @param {MoveController} controller */
function pieceButton(shape, count, controller) {
  const { draft } = controller;
  const held = draft?.piece === shape;
  return h(
    "button.token",
    {
      key: shape,
      "data-meaning": shape,
      "aria-label": `Piece ${shape}, ${count} left`,
      "aria-pressed": held,
      "aria-disabled": !draft || !count,
      onclick: (event) =>
        draft && (held ? draft.hold() : event.detail ? pickUp(draft, shape) : holdByKeyboard(draft, shape)),
      "aria-keyshortcuts": keyOf(shape),
      onpointerdown: (event) => startDrag(event, shape, controller),
    },
    pieceArt(shape, held ? draft.cells : undefined),
    count !== 1 && h("span.count", { key: count }, count),
    marks(controller, (action) => placementsOf(action).some(({ piece }) => piece === shape)),
  );
}

/** @param {MoveDraft} draft @param {string} shape */
function pickUp(draft, shape) {
  draft.hold(shape);
  showPuzzles();
}

/** @param {MoveDraft} draft @param {MoveController} controller */
function rotationButtons(draft, controller) {
  return [
    iconButton("rotate", "Rotate", () => draft.turn(rotated), REPEATABLE),
    iconButton("flip", "Flip", () => draft.turn(flipped), REPEATABLE),
    h("button.primary.for-touch", { onclick: () => controller.place(), "aria-disabled": !draft.preview }, "Place"),
  ];
}

/** @param {MoveDraft} draft @param {MoveController} controller */
function actionButtons(draft, controller) {
  const { actions, master_available } = draft.legal;
  const upgrades = actions.filter((action) => action.type === "upgrade");
  const free = upgrades.filter(({ give }) => !give);
  const pass = actions.find(({ type }) => type === "pass");
  const hasNewButton = !draft.piece && free.length === 1;
  const isNew = (/** @type {Action} */ action) => hasNewButton && action.type === "upgrade" && !action.give;
  const master = {
    onclick: () => draft.toggleMaster(),
    "aria-disabled": !master_available,
    title: "Once a turn: one piece into each of your puzzles",
  };
  return [
    hasNewButton &&
      h(
        "button",
        { onclick: () => controller.act(free[0]), "aria-label": `Take a new ${free[0].take}` },
        "New ",
        pieceArt(free[0].take),
        marks(controller, isNew),
      ),
    h(
      "button",
      { onclick: () => controller.upgrade(), "aria-disabled": !upgrades.length },
      icon("upgrade"),
      "Upgrade",
      marks(controller, (action) => action.type === "upgrade" && !isNew(action)),
    ),
    h(
      "button.master",
      master,
      icon("master"),
      "Master",
      marks(controller, ({ type }) => type === "master"),
    ),
    pass &&
      !draft.piece &&
      h(
        "button",
        { onclick: () => controller.act(pass) },
        "Pass",
        marks(controller, ({ type }) => type === "pass"),
      ),
  ];
}

/** @param {MoveDraft} draft @param {MoveController} controller */
function stagingButtons(draft, controller) {
  const { length } = draft.staged;
  const staged = actionKey({ type: draft.isFinish ? "finish" : "master", placements: draft.staged });
  const finish = length ? `Pay ${plural(length, "point")} and finish` : "Finish without touches";
  return [
    length > 0 && !draft.piece && h("button", { onclick: () => takeBackLast(draft) }, "Take back"),
    draft.isMaster && h("button", { onclick: () => draft.toggleMaster() }, "Cancel"),
    h(
      "button.primary",
      {
        onclick: () => controller.commit(),
        "aria-disabled": draft.isMaster && !length,
        "aria-keyshortcuts": "Enter",
        class: draft.piece && "not-for-touch",
      },
      draft.isFinish ? finish : "Confirm Master",
      marks(controller, (action) => actionKey(action) === staged),
    ),
  ];
}
