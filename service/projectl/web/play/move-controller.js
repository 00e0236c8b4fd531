/** Turns what a person does with the hand into actions for the server. */

import { request } from "../api/http.js";
import { notify } from "../ui/notices.js";
import { chooseOrder, chooseReward, chooseUpgrade } from "./dialogs.js";
import { MoveDraft } from "./move-draft.js";

/** @import { GameSession } from "./session.js" */

export class MoveController {
  /** @type {MoveDraft | undefined} */
  #draft;
  #situation = "";

  /** @param {GameSession} session */
  constructor(session) {
    this.session = session;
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

  /** @param {Action} action */
  act(action) {
    const { session } = this;
    return session.submit(() =>
      request("post", "/v1/games/{game_id}/actions", {
        ...session.credentials(session.seat ?? 0),
        body: { actions: [action] },
      }),
    );
  }

  /** Lays the previewed piece: at once, or as a part of a Master or of Finishing Touches. */
  async place() {
    const { draft } = this;
    const placement = draft?.preview;
    if (!draft?.piece || this.session.busy) return;
    if (!placement) return notify("That piece does not fit there. The dots show where it does.");
    if (draft.isMaster || draft.isFinish) {
      draft.staged.push(placement);
      return draft.hold();
    }
    const rewards = await chooseRewards(draft, [placement]);
    if (rewards) await this.act({ type: "place", ...placement, rewards });
  }

  /** Sends the staged pieces. */
  async commit() {
    const { draft } = this;
    if (!draft) return;
    if (draft.isFinish) return this.act({ type: "finish", placements: draft.staged });
    const rewards = await chooseRewards(draft, draft.staged);
    if (rewards) await this.act({ type: "master", placements: draft.staged, rewards });
  }

  async upgrade() {
    const { draft } = this;
    const action = draft && !draft.isFinish && (await chooseUpgrade(draft.legal.actions, draft.piece));
    if (action) await this.act(action);
  }

  /** @param {"white" | "black"} color */
  async recycle(color) {
    const order = await chooseOrder(
      color,
      this.session.game.rows[color].filter((id) => id !== null),
    );
    if (order) await this.act({ type: "recycle", color, order });
  }
}

/** Gives undefined if the person backs out. @param {MoveDraft} draft @param {Placement[]} placements */
async function chooseRewards(draft, placements) {
  /** @type {Record<string, Shape>} */
  const rewards = {};
  for (const puzzle of draft.filledBy(placements)) {
    const options = draft.legal.reward_options[puzzle] ?? [];
    if (options.length < 2) continue;
    const choice = await chooseReward(puzzle, options);
    if (choice === undefined) return undefined;
    if (choice) rewards[puzzle] = choice;
  }
  return rewards;
}
