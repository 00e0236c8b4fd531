/** Turns what a person does with the hand into actions for the server. */

import { call } from "../api/http.js";
import { notify } from "../page/notices.js";
import { chooseOrder, chooseReward, chooseUpgrade } from "./choices.js";
import { Hand } from "./hand.js";

/** @import { Sitting } from "./sitting.js" */

export class Moves {
  /** @type {Hand | undefined} */
  #hand;
  #situation = "";

  /** @param {Sitting} sitting */
  constructor(sitting) {
    this.sitting = sitting;
  }

  /** Only while a seat here is to act. It outlasts the moves of another seat that acts at the same time. */
  get hand() {
    const { game, legal } = this.sitting;
    const situation = legal ? JSON.stringify([game.phase, game.round, game.players[legal.seat]]) : "";
    if (situation !== this.#situation) this.#hand = legal && new Hand(game, legal);
    this.#situation = situation;
    if (this.#hand && legal) this.#hand.legal = legal;
    return this.#hand;
  }

  /** @param {Action} action */
  act(action) {
    const { sitting } = this;
    return sitting.change(() =>
      call("post", "/v1/games/{game_id}/actions", { ...sitting.as(sitting.seat ?? 0), body: { actions: [action] } }),
    );
  }

  /** Lays the previewed piece: at once, or as a part of a Master or of Finishing Touches. */
  async lay() {
    const { hand } = this;
    const placement = hand?.preview;
    if (!hand?.piece || this.sitting.busy) return;
    if (!placement) return notify("That piece does not fit there. The dots show where it does.");
    if (hand.mastering || hand.finishing) {
      hand.staged.push(placement);
      return hand.hold();
    }
    const rewards = await chooseRewards(hand, [placement]);
    if (rewards) await this.act({ type: "place", ...placement, rewards });
  }

  /** Sends the staged pieces. */
  async commit() {
    const { hand } = this;
    if (!hand) return;
    if (hand.finishing) return this.act({ type: "finish", placements: hand.staged });
    const rewards = await chooseRewards(hand, hand.staged);
    if (rewards) await this.act({ type: "master", placements: hand.staged, rewards });
  }

  async upgrade() {
    const { hand } = this;
    const action = hand && !hand.finishing && (await chooseUpgrade(hand.legal.actions, hand.piece));
    if (action) await this.act(action);
  }

  /** @param {"white" | "black"} color */
  async recycle(color) {
    const order = await chooseOrder(
      color,
      this.sitting.game.rows[color].filter((id) => id !== null),
    );
    if (order) await this.act({ type: "recycle", color, order });
  }
}

/** Gives undefined if the person backs out. @param {Hand} hand @param {Placement[]} placements */
async function chooseRewards(hand, placements) {
  /** @type {Record<string, Shape>} */
  const rewards = {};
  for (const puzzle of hand.filledBy(placements)) {
    const options = hand.legal.reward_options[puzzle] ?? [];
    if (options.length < 2) continue;
    const choice = await chooseReward(puzzle, options);
    if (choice === undefined) return undefined;
    if (choice) rewards[puzzle] = choice;
  }
  return rewards;
}
