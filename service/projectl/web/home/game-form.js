/** The form for any game. */

import { catalog, suggestedBot } from "../api/catalog.js";
import { UNDO_LABELS, VISIBILITY_LABELS } from "../game/rules.js";
import { h } from "../ui/dom.js";
import { savedName } from "../ui/storage.js";
import { checkbox, field, input, select } from "../ui/widgets.js";
import { createGame } from "./game-creation.js";
import { RulesForm } from "./rules-form.js";
import { seatChoices, seatRows } from "./seat-form.js";

/** @type {ScreenLoader} */
export async function openNewGame() {
  const seats = Array.from({ length: catalog.limits.seats }, (_, index) =>
    index ? { kind: suggestedBot(), name: "" } : { kind: "here", name: savedName() },
  );
  const rules = new RulesForm();
  /** @type {Required<Pick<NewGame, "undo" | "visibility" | "shuffle_seats">>} */
  const table = { undo: "consent", visibility: "unlisted", shuffle_seats: false };
  let [count, seconds, seed] = [2, "", ""];

  const submit = () =>
    createGame({
      seats: seatChoices(seats.slice(0, count)),
      ...rules.choices(count),
      ...table,
      turn_seconds: seconds ? Number(seconds) : null,
      seed: seed ? (/^\d{1,15}$/.test(seed) ? Number(seed) : seed) : null,
    });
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
    field(
      "Undo",
      select(UNDO_LABELS, table.undo, (value) => (table.undo = value)),
    ),
    field(
      "Seconds a turn",
      input(seconds, (value) => (seconds = value), {
        type: "number",
        min: 1,
        max: catalog.limits.turn_seconds,
        placeholder: "No clock",
      }),
      "Missing the clock counts like resigning.",
    ),
    field(
      "Seed",
      input(seed, (value) => (seed = value), { maxlength: catalog.limits.seed_length, placeholder: "A random deal" }),
      "The same seed gives the same deal.",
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
      rules.fields(count),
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
