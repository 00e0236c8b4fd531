/** The top of the start screen: a game in one click. */

import { availableBots, catalog, SHOW_BOTS, suggestedBot } from "../api/catalog.js";
import { cardArt } from "../art/card.js";
import { covers } from "../art/geometry.js";
import { playButton } from "../seeks/play-button.js";
import { h } from "../ui/dom.js";
import { savedName, savedPlayer, saveName } from "../ui/storage.js";
import { checkbox, field, input, select } from "../ui/widgets.js";
import { createGame } from "./game-creation.js";
import { ownSeat, seatChoices } from "./seat-form.js";

let opponent = "";
let rated = false;

/** @param {string[]} kinds */
const seatsOf = (...kinds) => seatChoices(kinds.map((kind) => (kind === "here" ? ownSeat() : { kind, name: "" })));

/** @param {string[]} kinds */
const starts =
  (...kinds) =>
  () =>
    createGame({ seats: seatsOf(...kinds) });

export function quickStart() {
  opponent ||= suggestedBot();
  const bots = availableBots().map(({ name }) => name);
  const isPlayer = Boolean(savedPlayer());
  const botForm = h(
    "form.quick",
    { onsubmit: () => createGame({ seats: seatsOf("here", opponent), rated: isPlayer && rated }) },
    !isPlayer &&
      field(
        "Your name",
        input(savedName(), saveName, { placeholder: "Player 1", maxlength: catalog.limits.name_length }),
      ),
    field(
      "Bot",
      select(bots, opponent, (value) => (opponent = value)),
    ),
    isPlayer && checkbox("Rated", rated, (value) => (rated = value)),
    h("button.large", {}, "Play a bot"),
  );
  const otherStarts = h(
    "div.buttons",
    {},
    h("button", { onclick: starts("here", "open") }, "Invite a friend"),
    h("button", { onclick: starts("here") }, "Play solo"),
    h("button", { onclick: starts(...SHOW_BOTS) }, "Watch two bots"),
    h("a.button", { href: "#/new" }, "Custom game…"),
  );
  const pitch = h(
    "p",
    {},
    "Fill puzzles with your pieces. Each one you finish wins you a new piece for the next. Three actions a turn, for one to six players.",
  );
  return h(
    "section.hero",
    {},
    h("div", {}, h("h1", {}, "Small pieces, big plans."), pitch, playButton(), botForm, otherStarts),
    showcase(),
  );
}

function showcase() {
  /** @param {string} color @param {number} rank */
  const large = (color, rank) =>
    catalog.puzzles.filter((card) => card.color === color).sort((a, b) => b.recess.length - a.recess.length)[rank];
  /** @type {[Card, string[]][]} */
  const shown = [
    [large("white", 0), ["3L", "2"]],
    [large("black", 0), ["4T", "4S", "3I", "1"]],
    [large("white", 3), ["4L", "1"]],
  ];
  return h(
    "div.showcase",
    { "aria-hidden": true },
    shown.map(([card, pieces]) => cardArt(card.id, samplePieces(card, pieces))),
  );
}

/** Decoration: each piece in the first gap that takes it. @param {Card} card @param {string[]} pieces */
function samplePieces({ recess }, pieces) {
  let free = recess;
  return pieces.flatMap((piece) => {
    const spots = free.flatMap(([row, column]) =>
      catalog.shapes[piece].orientations.map((cells) =>
        cells.map(([down, across]) => [row + down - cells[0][0], column + across - cells[0][1]]),
      ),
    );
    const cells = spots.find((spot) => spot.every((cell) => covers(free, cell)));
    free = free.filter((cell) => !covers(cells ?? [], cell));
    return cells ? [{ piece, cells }] : [];
  });
}
