/** The part of a form that picks the mode, the preset and the options. It is drawn from the catalog alone. */

import { catalog } from "../api/catalog.js";
import { valueText } from "../game/rules.js";
import { h } from "../ui/dom.js";
import { checkbox, field, input, select } from "../ui/widgets.js";

export class RulesForm {
  #mode = "";
  #difficulty = "";
  #preset = Object.keys(catalog.presets)[0];
  /** @type {Record<string, string | boolean>} What was set on top of the preset, as typed. */
  #changes = {};

  /** @param {number} seats */
  choices(seats) {
    const { modes, mode, difficulty } = this.#fitting(seats);
    const rules = catalog.options
      .filter(({ name }) => name in this.#changes)
      .map(({ name, type }) => {
        const value = this.#changes[name];
        return [name, type !== "integer" ? value : value === "" ? null : Number(value)];
      });
    const choices = {
      mode: modes.length > 1 ? mode?.name : undefined,
      difficulty,
      preset: this.#preset,
      rules: Object.fromEntries(rules),
    };
    return /** @type {Pick<NewGame, "mode" | "difficulty" | "preset" | "rules">} */ (choices);
  }

  /** @param {number} seats */
  fields(seats) {
    const { modes, mode, difficulty } = this.#fitting(seats);
    const changed = Object.keys(this.#changes).length;
    return [
      h(
        "div.fields",
        {},
        field(
          "Preset",
          select(Object.keys(catalog.presets), this.#preset, (value) => (this.#preset = value)),
        ),
        mode &&
          modes.length > 1 &&
          field(
            "Mode",
            select(
              modes.map(({ name }) => name),
              mode.name,
              (value) => (this.#mode = value),
            ),
            mode.description,
          ),
        mode &&
          difficulty &&
          field(
            "Difficulty",
            select(mode.difficulties, difficulty, (value) => (this.#difficulty = value)),
            mode.description,
          ),
      ),
      h(
        "details",
        {},
        h("summary", {}, "House rules", changed > 0 && ` (${changed} set by you)`),
        changed > 0 &&
          h("button.quiet", { type: "button", onclick: () => (this.#changes = {}) }, "Use the preset's rules"),
        h(
          "div.fields",
          {},
          catalog.options.map((option) => this.#option(option)),
        ),
      ),
    ];
  }

  /** Of the modes for this many seats, the one made for the fewest sizes of table comes first. @param {number} seats */
  #fitting(seats) {
    const modes = catalog.modes
      .filter((mode) => mode.min_seats <= seats && seats <= mode.max_seats)
      .sort((a, b) => a.max_seats - a.min_seats - (b.max_seats - b.min_seats));
    const mode = modes.find(({ name }) => name === this.#mode) ?? modes.at(0);
    return {
      modes,
      mode,
      difficulty: mode?.difficulties.find((name) => name === this.#difficulty) ?? mode?.difficulties.at(0),
    };
  }

  /** @param {RuleOption} option */
  #option({ name, title, type, choices, minimum, maximum, nullable, ...option }) {
    // The catalog's descriptions name values as the API spells them.
    const description = option.description.replace(/\bnull\b|\w+_\w+|(?<=\. )\w+(?=:)/g, (word) =>
      valueText(word === "null" ? null : word),
    );
    const value = this.#changes[name] ?? Reflect.get(catalog.presets[this.#preset], name) ?? "";
    const change = (/** @type {string | boolean} */ chosen) => (this.#changes[name] = chosen);
    if (type === "boolean") return checkbox(title, Boolean(value), change, description);
    const number = {
      type: "number",
      min: minimum,
      max: maximum,
      required: !nullable,
      placeholder: nullable && "Automatic",
    };
    return field(
      title,
      type === "choice" ? select(choices, String(value), change) : input(String(value), change, number),
      description,
    );
  }
}
