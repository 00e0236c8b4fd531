/** The table at which a line is tried or a problem solved, in place of the replay. */

import { icon } from "../art/icons.js";
import { playKey } from "../play/shortcuts.js";
import { liveTable } from "../play/table.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { seatName } from "../ui/names.js";
import { drawNow } from "../ui/render.js";
import { Exploration } from "./exploration.js";
import { Practice } from "./practice.js";

/** @import { Playback } from "../replay/playback.js" */
/** @typedef {{name: string, text: Child, buttons: Child, side: Child, tone?: string}} StudyParts */

export class StudyTable {
  /** @type {Exploration | Practice | undefined} */
  #current;
  /** @type {object | undefined} Stands for the one that is loading, so that leaving can cancel it. */
  #opening;

  /** @param {Playback} playback */
  constructor(playback) {
    this.playback = playback;
  }

  /** The position on this table, while it is open. */
  get game() {
    if (!this.#mayStudy) this.close(); // After an undo, the game may end again with another history.
    return this.#current?.line.game;
  }

  get #mayStudy() {
    const { game, gone } = this.playback.session;
    return Boolean(game.result) && !gone;
  }

  explore() {
    const { playback } = this;
    playback.pause();
    if (!this.#mayStudy || playback.game.result) return undefined;
    return this.#show(() => Exploration.open(playback.session, playback.game));
  }

  /** @param {TurnReview[]} problems It asks whose to set, if they are of several seats. */
  async practise(problems) {
    const replay = this.playback.session;
    this.playback.pause();
    const seats = [...new Set(problems.map(({ seat }) => seat))].sort();
    const of = (/** @type {number | undefined} */ seat) => problems.filter((turn) => turn.seat === seat);
    const ask = () =>
      openDialog("Whose mistakes?", (answer) =>
        seats.map((seat) => {
          const label = h("span", {}, seatName(replay.game, seat), `: ${plural(of(seat).length, "problem")}`);
          return h("button.choice", { onclick: () => answer(seat) }, label);
        }),
      );
    const turns = of(seats.length > 1 ? await ask() : seats[0]);
    const course = { replay, turns, index: 0, solved: 0, show: this.#show.bind(this) };
    if (turns.length) await this.#show(() => Practice.open(course));
  }

  close() {
    this.#current = this.#opening = undefined;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.#current) return undefined;
    const { controller, keys } = this.#current;
    const key = event.key.toLowerCase();
    const { draft } = controller;
    const isMidMove = draft?.piece || draft?.isMaster || draft?.staged.length;
    if (key === "e" || (key === "escape" && !isMidMove)) return this.close();
    if (!Object.hasOwn(keys, key)) return playKey(event, controller);
    event.preventDefault();
    return keys[key]();
  }

  draw() {
    if (!this.#current) return null;
    const { name, text, buttons, side, tone } = this.#current.draw();
    const back = { onclick: () => this.close(), "aria-label": "Back to the game", "aria-keyshortcuts": "Escape E" };
    const banner = h(
      "section.banner.study",
      { class: tone, "aria-label": name, tabindex: -1 },
      h("p", { role: "status" }, text),
      h("div.buttons", {}, buttons, h("button.tool", back, icon("close"), h("span", {}, "Back to the game"))),
    );
    return liveTable(this.#current.controller, { banners: banner, side });
  }

  /** @param {() => Promise<Exploration | Practice>} open */
  async #show(open) {
    const opening = (this.#opening = {});
    const opened = await open();
    if (opening !== this.#opening) return;
    this.#current = opened;
    drawNow();
    scrollTo(0, 0);
    /** @type {HTMLElement | null} */ (document.querySelector(".study"))?.focus();
  }
}
