/** Turns what a player does with the draft into actions for the server. */

import { chooseOrder, chooseReward, chooseUpgrade, confirmFinish } from "./dialogs.js";
import { Hint } from "./hint.js";
import { defaultReward, missedTouches, rewardOptions } from "./lookahead.js";
import { MoveDraft } from "./move-draft.js";

/** @import { PlaySession } from "./session.js" */

export class MoveController {
  /** @type {MoveDraft | undefined} */
  #draft;
  #situation = "";

  /** @param {PlaySession} session @param {import("./hint.js").Adviser} hint */
  constructor(session, hint = new Hint(session)) {
    this.session = session;
    this.hint = hint;
  }

  /** Only while a seat here is to act. It outlasts the moves of another seat that acts at the same time. */
  get draft() {
    const { game, legal } = this.session;
    const situation = legal ? JSON.stringify([game.phase, game.round, game.players[legal.seat]]) : "";
    if (situation !== this.#situation) this.#draft = legal && new MoveDraft(game, legal);
    this.#situation = situation;
    if (this.#draft && legal) this.#draft.legal = legal;
    return this.#draft;
  }

  /** Places the previewed piece: at once, or as a part of a Master or of Finishing Touches. */
  async place() {
    const { draft } = this;
    const placement = draft?.preview;
    if (!draft?.piece || this.session.busy) return;
    if (!placement) return this.session.notify("That piece does not fit there. The dots show where it does.");
    if (draft.isMaster || draft.isFinish) {
      draft.staged.push(placement);
      return draft.hold();
    }
    const rewards = await this.#chooseRewards(draft, [placement]);
    if (rewards) await this.#actAfterDialog(draft, { type: "place", ...placement, rewards });
  }

  /** Sends the staged pieces. */
  async commit() {
    const { draft, session } = this;
    if (!draft || session.busy) return;
    const placements = draft.staged;
    if (draft.isFinish) {
      const missed = missedTouches(draft, session.game.rules.unfinished_penalty);
      if (!missed || (await confirmFinish(missed))) await this.#actAfterDialog(draft, { type: "finish", placements });
      return;
    }
    const rewards = await this.#chooseRewards(draft, placements);
    if (rewards) await this.#actAfterDialog(draft, { type: "master", placements, rewards });
  }

  async upgrade() {
    const { draft } = this;
    const action = draft && !draft.isFinish && (await chooseUpgrade(draft.legal.actions, draft.piece));
    if (action) await this.#actAfterDialog(draft, action);
  }

  /** @param {"white" | "black"} color */
  async recycle(color) {
    const { draft } = this;
    const row = this.session.game.rows[color].filter((id) => id !== null);
    const order = await chooseOrder(color, row);
    if (order) await this.#actAfterDialog(draft, { type: "recycle", color, order });
  }

  /** An undo or the clock may have ended the turn while the dialog was open. @param {MoveDraft | undefined} draft @param {Action} action */
  #actAfterDialog(draft, action) {
    return draft === this.draft
      ? this.session.act(action)
      : this.session.notify("The game changed meanwhile, so that move was not made.");
  }

  /** Gives undefined if the player backs out. @param {MoveDraft} draft @param {Placement[]} placements */
  async #chooseRewards(draft, placements) {
    /** @type {Record<string, Shape>} */
    const rewards = {};
    const reserve = { ...this.session.game.reserve };
    for (const puzzle of draft.filledBy(placements)) {
      const options = rewardOptions(puzzle, reserve);
      const choice = options.length > 1 ? await chooseReward(puzzle, options) : null;
      if (choice === undefined) return undefined;
      if (choice) rewards[puzzle] = choice;
      const taken = choice ?? defaultReward(options);
      if (taken) reserve[taken]--;
    }
    return rewards;
  }
}
