/** The form for any game. */

import { catalog, suggestedBot } from "../api/catalog.js";
import { offerSeconds, SLOWEST_TURN } from "../game/clock-text.js";
import { UNDO_LABELS, VISIBILITY_LABELS } from "../game/rules.js";
import { ratedField } from "../players/challenge.js";
import { h } from "../ui/dom.js";
import { savedPlayer } from "../ui/storage.js";
import { checkbox, field, input, select } from "../ui/widgets.js";
import { ClockForm } from "./clock-form.js";
import { createGame } from "./game-creation.js";
import { RulesForm } from "./rules-form.js";
import { ownSeat, seatChoices, seatRows } from "./seat-form.js";

/** @type {ScreenLoader} */
export async function openNewGame() {
  const seats = Array.from({ length: catalog.limits.seats }, (_, index) =>
    index ? { kind: suggestedBot(), name: "" } : ownSeat(),
  );
  const [rules, clock] = [new RulesForm(), new ClockForm()];
  /** @type {Required<Pick<NewGame, "undo" | "visibility" | "shuffle_seats" | "hints">>} */
  const table = { undo: "consent", visibility: "unlisted", shuffle_seats: false, hints: false };
  let [count, seed, wantsRated] = [2, "", false];
  const mayRate = () => count > 1 && Boolean(savedPlayer());
  const isRated = () => wantsRated && mayRate();

  const submit = () => {
    const choices = seatChoices(seats.slice(0, count));
    const control = clock.choices();
    const common = { ...table, seats: choices, ...control, ...offerTerms(seats.slice(0, count), table, control) };
    if (!isRated()) {
      const deal = seed ? (/^\d{1,15}$/.test(seed) ? Number(seed) : seed) : null;
      return createGame({ ...common, ...rules.choices(count), seed: deal });
    }
    if (!choices.every(({ player, bot }) => player || bot) || !choices.some(({ player }) => player)) {
      throw new Error("A rated game needs a player or a bot in every seat, and at least one player.");
    }
    return createGame({ ...common, rated: true, undo: "off", hints: false });
  };
  /** @param {number} size */
  const sizeButton = (size) =>
    h(
      "button",
      { type: "button", "aria-pressed": size === count, onclick: () => (count = size) },
      size === 1 ? "Solo" : size,
    );
  const tableFields = () => [
    field(
      "Who can watch",
      select(VISIBILITY_LABELS, table.visibility, (value) => (table.visibility = value)),
    ),
    !isRated() &&
      field(
        "Undo",
        select(UNDO_LABELS, table.undo, (value) => (table.undo = value)),
      ),
    !isRated() &&
      field(
        "Seed",
        input(seed, (value) => (seed = value), { maxlength: catalog.limits.seed_length, placeholder: "A random deal" }),
        "The same seed gives the same deal.",
      ),
    !isRated() &&
      catalog.analysis &&
      checkbox(
        "Hints for everyone",
        table.hints,
        (value) => (table.hints = value),
        "Someone who plays alone against bots always has hints.",
      ),
  ];

  return () => ({
    title: "New game",
    body: h(
      "form.panel.narrow",
      { onsubmit: submit },
      h("h1", {}, "New game"),
      h("h2", {}, "Players"),
      h(
        "div.segments",
        { role: "group", "aria-label": "Number of players" },
        seats.map((_, index) => sizeButton(index + 1)),
      ),
      seatRows(seats.slice(0, count)),
      count > 1 && checkbox("Shuffle the seats", table.shuffle_seats, (value) => (table.shuffle_seats = value)),
      h("h2", {}, "Rules"),
      mayRate() && ratedField(wantsRated, (value) => (wantsRated = value)),
      !isRated() && rules.fields(count),
      h("h2", {}, "Clock"),
      clock.fields(isRated() ? SLOWEST_TURN : undefined),
      h("h2", {}, "Table"),
      h("div.fields", {}, tableFields()),
      h(
        "div.buttons",
        {},
        h("button.primary.large", {}, "Start the game"),
        h("a.button.large", { href: "#/" }, "Cancel"),
      ),
    ),
  });
}

/**
 * A game that others can find by themselves must not wait for ever, and one for a single invited player ends with a no.
 * @param {import("./seat-form.js").SeatDraft[]} seats @param {Pick<NewGame, "visibility">} table @param {TimeControl} control
 */
function offerTerms(seats, { visibility }, control) {
  const [invited, open] = ["player", "open"].map((kind) => seats.filter((seat) => seat.kind === kind).length);
  const isFound = invited > 0 || (open > 0 && visibility === "public");
  return { challenge: invited === 1 && !open, expires_in: isFound ? offerSeconds(control) : undefined };
}
