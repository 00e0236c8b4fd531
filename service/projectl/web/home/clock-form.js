/** The part of a form that sets a time bank and a limit on each turn. */

import { catalog } from "../api/catalog.js";
import { firstTurnText } from "../game/clock-text.js";
import { h } from "../ui/dom.js";
import { field, input } from "../ui/widgets.js";

export class ClockForm {
  #minutes = "";
  #increment = "";
  #turn = "";

  /** @returns {Required<TimeControl>} */
  choices() {
    const initial_seconds = Math.round(Number(this.#minutes) * 60);
    const clock = this.#minutes ? { initial_seconds, increment_seconds: Number(this.#increment) } : null;
    return { clock, turn_seconds: this.#turn ? Number(this.#turn) : null };
  }

  /** @param {string} [fallback] What the server gives a turn if nothing is set. */
  fields(fallback) {
    const { limits } = catalog;
    const hasBank = Boolean(this.#minutes);
    const bank = { type: "number", min: 0.1, max: limits.turn_seconds / 60, step: "any", placeholder: "No time bank" };
    const increment = { type: "number", min: 0, max: limits.increment_seconds, placeholder: "0" };
    const turn = {
      type: "number",
      min: 1,
      max: limits.turn_seconds,
      placeholder: (!hasBank && fallback) || "No limit",
    };
    const otherwise = fallback && !hasBank ? ` With no clock set, a turn has ${fallback}.` : "";
    return h(
      "div.fields",
      {},
      field(
        "Minutes for each player",
        input(this.#minutes, (value) => (this.#minutes = value), bank),
        `A bank for the whole game. A first turn has ${firstTurnText(this.choices())} of its own.`,
      ),
      field(
        "Seconds a turn",
        input(this.#turn, (value) => (this.#turn = value), turn),
        `Running out of time counts as resigning.${otherwise}`,
      ),
      hasBank &&
        field(
          "Seconds added after each turn",
          input(this.#increment, (value) => (this.#increment = value), increment),
        ),
    );
  }
}
