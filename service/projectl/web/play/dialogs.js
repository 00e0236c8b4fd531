/** The questions that some actions need answered first. */

import { cards } from "../api/catalog.js";
import { cardArt } from "../art/card.js";
import { icon } from "../art/icons.js";
import { pieceArt } from "../art/piece.js";
import { actionKey, stepMarks } from "../game/suggestion.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { spokenText } from "../ui/widgets.js";

/** @import { Suggestion } from "../game/suggestion.js" */
/** @import { MissedTouches } from "./lookahead.js" */

/** @param {string} piece @param {string} label @param {() => void} onclick @param {Child} [mark] */
const pieceButton = (piece, label, onclick, mark) =>
  h("button.token", { "aria-label": label, title: label, onclick }, pieceArt(piece), mark);

/**
 * @param {Action[]} legal @param {string | undefined} held Listed first. @param {Suggestion} [suggestion]
 * @returns {Promise<Action | undefined>}
 */
export function chooseUpgrade(legal, held, suggestion) {
  const upgrades = legal.filter((action) => action.type === "upgrade");
  const gives = [...new Set(upgrades.map(({ give }) => give ?? null))].sort(
    (a, b) => Number(b === held) - Number(a === held),
  );
  return openDialog("Upgrade", (answer) => [
    h(
      "p.muted",
      {},
      upgrades.length
        ? "Give back the piece on the left, and choose what you get for it."
        : "The reserve has nothing for you.",
    ),
    gives.map((give) => {
      const takes = upgrades
        .filter((action) => (action.give ?? null) === give)
        .map((action) =>
          pieceButton(
            action.take,
            give ? `Trade ${give} for ${action.take}` : `Take a new ${action.take}`,
            () => answer(action),
            stepMarks(suggestion, (step) => actionKey(step) === actionKey(action)),
          ),
        );
      return h(
        "div.trade",
        {},
        h("span.given", {}, give ? pieceArt(give) : "Nothing"),
        icon("next"),
        h("div.tokens", {}, takes),
      );
    }),
  ]);
}

/**
 * For the next puzzle that has no reward yet. null leaves the choice to the server.
 * @param {string[]} puzzles All that the action completes. @param {(Shape | undefined)[]} won The rewards so far.
 * @param {string[]} options @returns {Promise<Shape | null | undefined>}
 */
export function chooseReward(puzzles, won, options) {
  const { reward } = cards[puzzles[won.length]];
  const isAlone = puzzles.length === 1;
  const shown = puzzles.map((id, index) => {
    const piece = won[index];
    const caption =
      index === won.length ? "This one" : index > won.length ? "Next" : piece && ["Won ", pieceArt(piece)];
    return h("figure", { class: index === won.length && "current" }, cardArt(id), h("figcaption", {}, caption));
  });
  const title = isAlone ? "Choose your reward" : `Choose your reward: puzzle ${won.length + 1} of ${puzzles.length}`;
  return openDialog(title, (answer) => [
    h(
      "div.lesson",
      {},
      isAlone ? cardArt(puzzles[0]) : shown,
      h("p", {}, "This puzzle's reward ", pieceArt(reward), " has run out. Take another piece instead."),
    ),
    h(
      "div.tokens",
      {},
      options.map((piece) => pieceButton(piece, `Take ${piece}`, () => answer(/** @type {Shape} */ (piece)))),
    ),
    h("div.buttons", {}, h("button", { onclick: () => answer(null) }, "Choose for me")),
  ]);
}

/** @param {string} color @param {string[]} row @returns {Promise<string[] | undefined>} */
export function chooseOrder(color, row) {
  let order = row;
  /** @param {string} id */
  const choice = (id) => {
    const onclick = () => (order = [id, ...order.filter((each) => each !== id)]);
    const place = order.indexOf(id) + 1;
    return h(
      "button.slot",
      { onclick, "data-card": id, "data-meaning": id },
      spokenText("Put first: "),
      cardArt(id),
      spokenText(". Now number "),
      h("span.order", {}, place),
    );
  };
  return openDialog(`Recycle the ${color} row`, (answer) => [
    h("p.muted", {}, "These go under the deck and come back in the order shown. Choose one to make it the first."),
    h("div.spread", {}, row.map(choice)),
    h("div.buttons", {}, h("button.primary", { onclick: () => answer(order) }, "Recycle")),
  ]);
}

/** @param {MissedTouches} missed */
function missedText({ puzzles, morePieces, gain }) {
  const what = puzzles.length > 1 ? "these puzzles" : "this puzzle";
  const how =
    morePieces > 0
      ? `You can complete ${what} with ${plural(morePieces, "more piece")}. After their cost`
      : `If you take pieces back${puzzles.length ? ` and complete ${what}` : ""}`;
  return `${how}, you would be ${plural(gain, "point")} better off.`;
}

/** @param {Placement[]} wasted @param {MissedTouches} [missed] @returns {Promise<"pay" | "keep" | "take back" | undefined>} */
export function confirmWaste(wasted, missed) {
  const [isOne, cost] = [wasted.length === 1, plural(wasted.length, "point")];
  const canGain = missed && missed.puzzles.length > 0;
  return openDialog(`Pay ${cost} for nothing?`, (answer) => [
    h(
      "div.lesson",
      {},
      wasted.map(({ piece }) => pieceArt(piece)),
      h(
        "p",
        {},
        isOne ? "This piece completes no puzzle" : "These pieces complete no puzzle",
        `, so you would pay ${cost} and gain nothing.`,
        canGain && ` The best touches would leave you ${plural(missed.gain, "point")} better off.`,
      ),
    ),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer("take back") }, isOne ? "Take it back" : "Take them back"),
      canGain && h("button", { onclick: () => answer("keep") }, "Keep placing"),
      h("button", { onclick: () => answer("pay") }, "Pay anyway"),
    ),
  ]);
}

/** @param {MissedTouches} missed @returns {Promise<boolean | undefined>} */
export function confirmFinish(missed) {
  return openDialog("Finish already?", (answer) => [
    h(
      "div.lesson",
      {},
      missed.puzzles.map((id) => cardArt(id)),
      h("p", {}, missedText(missed)),
    ),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer(false) }, "Keep placing"),
      h("button", { onclick: () => answer(true) }, "Finish anyway"),
    ),
  ]);
}
