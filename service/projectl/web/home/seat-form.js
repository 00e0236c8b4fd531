/** The part of a form that says who sits where. */

import { availableBots, catalog } from "../api/catalog.js";
import { h } from "../ui/dom.js";
import { savedName, savedPlayer } from "../ui/storage.js";
import { input, select } from "../ui/widgets.js";

/** @typedef {{kind: string, name: string}} SeatDraft The kind is `me`, `player`, `here`, `open` or a bot's name. */

/** The visitor's seat, as a player or as a guest. @returns {SeatDraft} */
export const ownSeat = () => (savedPlayer() ? { kind: "me", name: "" } : { kind: "here", name: savedName() });

/** @param {SeatDraft[]} seats @returns {SeatChoice[]} */
export function seatChoices(seats) {
  if (seats.filter(({ kind }) => kind === "me").length > 1) {
    throw new Error("A player has only one seat in a game. Give the other to a guest at this screen.");
  }
  return seats.map(({ kind, name }, index) => {
    if (kind === "me") return { player: savedPlayer()?.name };
    if (kind === "player") return { player: name.trim() };
    if (kind === "here") return { name: name.trim() || `Player ${index + 1}` };
    if (kind === "open") return { open: true };
    const alike = seats.filter((seat) => seat.kind === kind);
    const numbered = alike.length > 1 ? `${kind} ${alike.indexOf(seats[index]) + 1}` : kind;
    return /** @type {SeatChoice} */ ({ bot: kind, name: numbered });
  });
}

/** @param {SeatDraft[]} seats @param {boolean} asPlayer Whether the request can carry the player's token. */
export function seatRows(seats, asPlayer = true) {
  const player = asPlayer && savedPlayer();
  /** @type {[string, string][]} */
  const kinds = player
    ? [
        ["me", `You, ${player.name}`],
        ["player", "A player, by name"],
        ["here", "A guest at this screen"],
      ]
    : [["here", "A person at this screen"]];
  kinds.push(["open", "Someone you invite"]);
  for (const { name } of availableBots()) kinds.push([name, `Bot: ${name}`]);
  return seats.map((seat, index) =>
    h(
      "div.seat-row",
      { class: `seat-${index}` },
      h("span.seat-number", { "aria-hidden": true }, index + 1),
      select(kinds, seat.kind, (value) => (seat.kind = value), `Seat ${index + 1}`),
      detail(seat, index + 1),
    ),
  );
}

/** @param {SeatDraft} seat @param {number} number */
function detail(seat, number) {
  if (seat.kind === "me") return h("small", {}, "The seat is yours on all your devices.");
  if (seat.kind === "open") return h("small", {}, "You get a link to send.");
  const bot = catalog.bots.find(({ name }) => name === seat.kind);
  if (bot) return h("small", {}, bot.description);
  return input(seat.name, (value) => (seat.name = value), {
    "aria-label": `Name in seat ${number}`,
    placeholder: seat.kind === "here" ? `Player ${number}` : "Who gets the invitation",
    required: seat.kind === "player",
    maxlength: catalog.limits.name_length,
  });
}
