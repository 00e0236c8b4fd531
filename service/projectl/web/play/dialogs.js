/** The questions that some actions need answered first. */

import { cards } from "../api/catalog.js";
import { cardArt, cardLabel } from "../art/card.js";
import { icon } from "../art/icons.js";
import { pieceArt } from "../art/piece.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";

/** @param {string} piece @param {string} label @param {() => void} onclick */
const pieceButton = (piece, label, onclick) =>
  h("button.token", { "aria-label": label, title: label, onclick }, pieceArt(piece));

/** @param {Action[]} legal @param {string | undefined} held Listed first. @returns {Promise<Action | undefined>} */
export function chooseUpgrade(legal, held) {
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
          pieceButton(action.take, give ? `Trade ${give} for ${action.take}` : `Take a new ${action.take}`, () =>
            answer(action),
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

/** null leaves the choice to the server. @param {string} puzzle @param {string[]} options @returns {Promise<Shape | null | undefined>} */
export function chooseReward(puzzle, options) {
  return openDialog("Choose your reward", (answer) => [
    h(
      "div.lesson",
      {},
      cardArt(puzzle),
      h("p", {}, "This puzzle's reward ", pieceArt(cards[puzzle].reward), " has run out. Take another piece instead."),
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
      { onclick, "data-card": id, "aria-label": `Put first: ${cardLabel(id)}. Now number ${place}` },
      cardArt(id),
      h("span.order", {}, place),
    );
  };
  return openDialog(`Recycle the ${color} row`, (answer) => [
    h("p.muted", {}, "These go under the deck and come back in the order shown. Choose one to make it the first."),
    h("div.spread", {}, row.map(choice)),
    h("div.buttons", {}, h("button.primary", { onclick: () => answer(order) }, "Recycle")),
  ]);
}

/** @param {{puzzles: string[], morePieces: number, gain: number}} missed @returns {Promise<boolean | undefined>} */
export function confirmFinish({ puzzles, morePieces, gain }) {
  const what = puzzles.length > 1 ? "these puzzles" : "this puzzle";
  const how =
    morePieces > 0
      ? `You can complete ${what} with ${plural(morePieces, "more piece")}. After their cost`
      : `If you take pieces back${puzzles.length ? ` and complete ${what}` : ""}`;
  const text = `${how}, you would be ${plural(gain, "point")} better off.`;
  return openDialog("Finish already?", (answer) => [
    h(
      "div.lesson",
      {},
      puzzles.map((id) => cardArt(id)),
      h("p", {}, text),
    ),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer(false) }, "Keep placing"),
      h("button", { onclick: () => answer(true) }, "Finish anyway"),
    ),
  ]);
}
