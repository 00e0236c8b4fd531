/** Trying another line, with the win chances and the best turns of each position. */

import { catalog } from "../api/catalog.js";
import { suggestedSteps } from "../game/suggestion.js";
import { MoveController } from "../play/move-controller.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { percent, signedPoints } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { redraw } from "../ui/render.js";
import { iconButton, panel, REPEATABLE } from "../ui/widgets.js";
import { Line } from "./line.js";

/** @import { GameSession } from "../game/session.js" */

const TURNS_SHOWN = 3;

export class Exploration {
  label = "Best turn:";
  isLoading = false;
  #showsBest = true;
  /** @type {Explored | undefined} The search of the position on screen. */
  #found;
  #isSearching = false;
  #problem = "";

  /** @param {GameSession} replay @param {Game} start */
  static async open(replay, start) {
    const exploration = new Exploration(new Line(replay, start));
    await exploration.line.load();
    return exploration;
  }

  /** @param {Line} line */
  constructor(line) {
    this.line = line;
    this.controller = new MoveController(line, this);
    line.onMove = () => this.#search();
  }

  /** @returns {Record<string, () => unknown>} */
  get keys() {
    return { backspace: () => this.line.takeBack(), h: () => this.#toggleBest() };
  }

  /** Drawn on the table, as a hint is. */
  get suggestion() {
    const { legal } = this.line;
    const best = this.#found?.lines[0];
    return this.#showsBest && legal && best ? { seat: legal.seat, actions: best.actions } : undefined;
  }

  /** For the action bar. */
  button() {
    const props = { class: this.#showsBest && "on" };
    const label = this.#showsBest ? "Hide the best" : "Show the best";
    return catalog.analysis && this.line.legal ? iconButton("bulb", label, () => this.#toggleBest(), props) : null;
  }

  /** @returns {import("./table.js").StudyParts} */
  draw() {
    const { start, actions } = this.line;
    const takeBack = { ...REPEATABLE, "aria-disabled": !actions.length, "aria-keyshortcuts": "Backspace" };
    return {
      name: "Another line",
      text: [h("strong", {}, `Another line from move ${start.ply}.`), " ", catalog.analysis && this.#chances()],
      buttons: [
        this.#problem && h("button", { onclick: () => this.#search() }, "Search again"),
        iconButton("undo", "Take back a move", () => this.line.takeBack(), takeBack),
      ],
      side: catalog.analysis && this.#showsBest && this.line.legal && this.#bestTurns(),
    };
  }

  #chances() {
    const { game } = this.line;
    const chances = this.#found?.win_chances;
    const seats = game.players.map(({ seat }) => [
      " ",
      h("span.chance", {}, seatName(game, seat), " ", h("b", {}, chances ? `${percent(chances[seat])}%` : "…")),
    ]);
    return this.#problem || h("span.chances", {}, "Win chance:", seats);
  }

  #bestTurns() {
    const { game, seat = 0 } = this.line;
    const turns = this.#found?.lines.slice(0, TURNS_SHOWN).map(({ actions, margin, win_chance }) => {
      const worth = h("span.worth", {}, h("b", {}, `${percent(win_chance)}%`), h("small", {}, signedPoints(margin)));
      const steps = h("span", {}, suggestedSteps({ seat, actions }));
      return h("li", {}, h("button", { onclick: () => this.line.act(...actions) }, worth, steps));
    });
    return panel(
      "Best turns",
      turns ? h("ol.best-turns", {}, turns) : h("p.muted", {}, this.#problem ? "None were found." : "Searching…"),
      turns &&
        h("small", {}, "With the win chance and expected lead of ", seatName(game, seat), ". Choose one to play it."),
    );
  }

  #toggleBest() {
    this.#showsBest = !this.#showsBest;
  }

  /** One search at a time, so that quick play skips the positions that it has passed. */
  async #search() {
    const { line } = this;
    [this.#found, this.#problem] = [undefined, ""];
    if (this.#isSearching || !catalog.analysis) return;
    this.#isSearching = true;
    while (!this.#found && !this.#problem) {
      const { game } = line;
      try {
        const found = await line.search();
        if (line.game === game) this.#found = found;
      } catch (error) {
        if (line.game === game) this.#problem = errorText(error);
      }
    }
    this.#isSearching = false;
    redraw();
  }
}
