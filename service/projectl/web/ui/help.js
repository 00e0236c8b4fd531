/** The how-to-play panel. It describes the standard game; the server referees the one in hand. */

import { catalog } from "../api/catalog.js";
import { cardIds } from "../art/card-ids.js";
import { cardArt } from "../art/card.js";
import { openDialog } from "./dialog.js";
import { h } from "./dom.js";
import { saveShowsCardIds } from "./storage.js";
import { checkbox } from "./widgets.js";

const ACTIONS = [
  ["Take", "a puzzle from the market, or the top one of a deck unseen. You can hold four."],
  ["Place", "one of your pieces in one of your puzzles, turned or flipped as you like."],
  ["Upgrade", "a piece to one a square larger, or swap it. Or just take a new single square."],
  ["Master", "once a turn: place one piece in each of your puzzles, all as one action."],
  ["Recycle", "a row of the market: it goes under its deck, and a new row is dealt."],
];
const MORE = [
  [
    "The end",
    "comes when the black deck is empty. The round is finished and one more is played, with one black puzzle a turn at most. Then come Finishing Touches: place any pieces, at 1 point each. Unfinished puzzles count against you.",
  ],
  ["A tie", "goes to whoever has completed more puzzles, and then to whoever has more pieces."],
  [
    "In solo",
    "you play against an opponent that needs no pieces, and that wins ties. After each of your turns it takes the most valuable puzzle from the open columns.",
  ],
  [
    "Locks",
    "are the numbers above solo's columns. They keep the opponent out of a column, but never you. When you take a puzzle, one lock of its column goes to the opponent's hand. When the opponent takes one, that column gets all the locks in its hand, and one from each other column. If every column is locked, it takes nothing and each column loses a lock.",
  ],
  [
    "In Line Clear",
    "two players act at once: the white marker takes from the left rows, the black marker from the right.",
  ],
];
const KEYS = [
  ["1–9", "pick up a piece"],
  ["← ↑ ↓ →", "aim"],
  ["Tab", "next puzzle"],
  ["R", "rotate"],
  ["F", "flip"],
  ["Enter", "place, or confirm a Master"],
  ["Esc", "take one piece back"],
  ["M", "Master"],
  ["U", "upgrade"],
];

/** @param {string[]} text */
const withLead = ([lead, rest]) => [h("strong", {}, lead), " ", rest];

/** Records name the cards by these ids. */
export const cardIdsField = () => checkbox("Show ids on the cards", cardIds.areShown, saveShowsCardIds);

export function showHelp() {
  return openDialog("How to play", () => [
    h(
      "div.lesson",
      {},
      catalog && cardArt(catalog.puzzles[1].id),
      h(
        "p",
        {},
        "Fill the hollow of a puzzle with your pieces. When it is full you score its number, get all its pieces back, and win the new piece in its corner. White puzzles build your supply; black ones bring the points. The most points win.",
      ),
    ),
    h("h3", {}, "A turn is three actions"),
    h(
      "ul",
      {},
      ACTIONS.map((text) => h("li", {}, withLead(text))),
    ),
    MORE.map((text) => h("p", {}, withLead(text))),
    h("p.muted", {}, "Presets and house rules change some of this. The page offers only what the game in hand allows."),
    cardIdsField(),
    h("h3", {}, "Keys"),
    h(
      "p.keys",
      {},
      KEYS.map(([key, use]) => h("span", {}, h("kbd", {}, key), " ", use)),
    ),
  ]);
}
