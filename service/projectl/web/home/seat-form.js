/** The part of a form that says who sits where. */

import { catalog } from "../api/catalog.js";
import { h } from "../ui/dom.js";
import { input, select } from "../ui/widgets.js";

/** @typedef {{kind: string, name: string}} SeatDraft The kind is `here`, `open` or the name of a bot. */

/** @param {SeatDraft[]} seats @returns {SeatChoice[]} */
export function seatChoices(seats) {
  return seats.map(({ kind, name }, index) => {
    if (kind === "here") return { name: name.trim() || `Player ${index + 1}` };
    if (kind === "open") return { open: true };
    const alike = seats.filter((seat) => seat.kind === kind);
    const numbered = alike.length > 1 ? `${kind} ${alike.indexOf(seats[index]) + 1}` : kind;
    return /** @type {SeatChoice} */ ({ bot: kind, name: numbered });
  });
}

/** @param {SeatDraft[]} seats */
export function seatRows(seats) {
  /** @type {[string, string][]} */
  const bots = catalog.bots.map(({ name }) => [name, `Bot: ${name}`]);
  return seats.map((seat, index) => {
    const label = `Seat ${index + 1}`;
    const kind = select(
      [["here", "A person at this screen"], ["open", "Someone you invite"], ...bots],
      seat.kind,
      (value) => (seat.kind = value),
      label,
    );
    const name = {
      "aria-label": `Name in seat ${index + 1}`,
      placeholder: `Player ${index + 1}`,
      maxlength: catalog.limits.name_length,
    };
    const note = catalog.bots.find((bot) => bot.name === seat.kind)?.description ?? "You get a link to send.";
    return h(
      "div.seat-row",
      { class: `seat-${index}` },
      h("span.seat-number", { "aria-hidden": true }, index + 1),
      kind,
      seat.kind === "here" ? input(seat.name, (value) => (seat.name = value), name) : h("small", {}, note),
    );
  });
}
