/** Turns what a player does with the draft into actions for the server. */

import { isToAct } from "../game/board.js";
import { actionKey } from "../game/suggestion.js";
import { chooseOrder, chooseReward, chooseUpgrade, confirmFinish, confirmWaste } from "./dialogs.js";
import { showPuzzles } from "./drag.js";
import { Hint } from "./hint.js";
import { defaultReward, missedTouches, rewardOptions, wastedTouches } from "./lookahead.js";
import { MoveDraft } from "./move-draft.js";

/** @import { PlaySession } from "./session.js" */

export class MoveController {
  /** @type {MoveDraft | undefined} */
  #draft;
  #situation = "";
  /** @type {Promise<unknown> | undefined} The action that is on its way. */
  #sending;

  /** @param {PlaySession} session @param {import("./hint.js").Adviser} hint */
  constructor(session, hint = new Hint(session)) {
    this.session = session;
    this.hint = hint;
  }

  /** Only while a seat here is to act. It outlasts the clock's changes, and the moves of a seat that acts at the same time. */
  get draft() {
    const { game, seat, legal } = this.session;
    const situation = situationOf(game, seat);
    const earlier = this.#draft;
    if (situation !== this.#situation) [this.#draft, this.#situation] = [undefined, situation];
    if (!legal) return undefined;
    if (!this.#draft) {
      this.#draft = new MoveDraft(game, legal);
      if (earlier && isSameTurn(earlier, this.#draft)) this.#draft.takeHandFrom(earlier);
    }
    this.#draft.legal = legal;
    return this.#draft;
  }

  /** Whether pieces are staged for a Master, which any other action would drop. */
  get isMidMaster() {
    return Boolean(this.draft?.isMaster && this.draft.staged.length && !this.#sending);
  }

  /** Does something that would drop a staged Master, or else says why not. @param {() => unknown} task */
  unlessMidMaster(task) {
    return this.isMidMaster ? this.session.notify("Confirm or cancel your Master first.", "info") : task();
  }

  /** At a shared screen, shows another seat that is to act. @param {number} seat */
  async turnTo(seat) {
    if (this.draft?.isFinish && this.draft.staged.length) {
      return this.session.notify("Finish, or take back your touches, first.", "info");
    }
    await this.unlessMidMaster(() => this.session.sync(seat).then(showPuzzles));
  }

  /** An action that needs no question. @param {Action} action */
  act(action) {
    return this.unlessMidMaster(() => this.#send(this.draft, action));
  }

  /** Places the previewed piece: at once, or as a part of a Master or of Finishing Touches. */
  async place() {
    if (this.#sending && !(await this.#keepsItsPreview())) return;
    const { draft } = this;
    const placement = draft?.preview;
    if (!draft?.piece || this.session.busy) return;
    if (!placement) return this.session.notify("That piece does not fit there. The dots show where it does.");
    if (draft.isMaster || draft.isFinish) {
      draft.staged.push(placement);
      return draft.hold();
    }
    const rewards = await this.#chooseRewards(draft, [placement]);
    if (rewards) await this.#send(draft, { type: "place", ...placement, rewards }, [placement]);
  }

  /** Sends the staged pieces. */
  async commit() {
    const { draft, session } = this;
    if (!draft || session.busy) return;
    const placements = draft.staged;
    if (draft.isFinish) {
      if (await this.#confirmTouches(draft)) await this.#send(draft, { type: "finish", placements });
      return;
    }
    const rewards = await this.#chooseRewards(draft, placements);
    if (rewards) await this.#send(draft, { type: "master", placements, rewards });
  }

  upgrade() {
    return this.unlessMidMaster(async () => {
      const { draft } = this;
      if (!draft || draft.isFinish) return;
      const action = await chooseUpgrade(draft.legal.actions, draft.piece, this.hint.suggestion);
      if (action) await this.#send(draft, action);
    });
  }

  /** @param {"white" | "black"} color */
  recycle(color) {
    return this.unlessMidMaster(async () => {
      const { draft } = this;
      const row = this.session.game.rows[color].filter((id) => id !== null);
      const order = await chooseOrder(color, row);
      if (order) await this.#send(draft, { type: "recycle", color, order });
    });
  }

  /** @param {MoveDraft | undefined} draft The one in which the action was chosen. @param {Action} action @param {Placement[]} laid */
  async #send(draft, action, laid = []) {
    const { session } = this;
    // An undo or the clock may have ended the turn while a dialog was open.
    if (draft !== this.draft) return session.notify("The game changed meanwhile, so that move was not made.");
    if (session.busy) return;
    draft?.hold();
    if (draft) draft.sent = laid;
    try {
      await (this.#sending = session.act(action));
    } finally {
      if (draft) draft.sent = [];
      this.#sending = undefined;
    }
  }

  /** Waits for the action that is on its way, and tells whether the piece in hand can still go where it was shown. */
  async #keepsItsPreview() {
    const key = () => this.draft?.preview && actionKey({ type: "place", ...this.draft.preview });
    const shown = key();
    const { draft } = this;
    if (draft) draft.queued = draft.preview;
    const [{ status }] = await Promise.allSettled([this.#sending]);
    if (this.#draft) this.#draft.queued = undefined;
    return status === "fulfilled" && shown !== undefined && shown === key();
  }

  /** Asks if the staged touches pay for nothing, or if better ones exist. @param {MoveDraft} draft */
  async #confirmTouches(draft) {
    const wasted = wastedTouches(draft);
    const missed = missedTouches(draft, this.session.game.rules.unfinished_penalty);
    if (!wasted.length) return !missed || confirmFinish(missed);
    const choice = await confirmWaste(wasted, missed);
    if (choice === "take back") wasted.forEach((placement) => draft.unstage(placement));
    return choice === "pay";
  }

  /** Gives undefined if the player backs out. @param {MoveDraft} draft @param {Placement[]} placements */
  async #chooseRewards(draft, placements) {
    /** @type {Record<string, Shape>} */
    const rewards = {};
    const reserve = { ...this.session.game.reserve };
    const completed = draft.filledBy(placements);
    /** @type {(Shape | undefined)[]} */
    const won = [];
    for (const puzzle of completed) {
      const options = rewardOptions(puzzle, reserve);
      const choice = options.length > 1 ? await chooseReward(completed, won, options) : null;
      if (choice === undefined) return undefined;
      if (choice) rewards[puzzle] = choice;
      const taken = choice ?? defaultReward(options);
      won.push(taken);
      if (taken) reserve[taken]--;
    }
    return rewards;
  }
}

/** What a draft depends on. @param {Game} game @param {number | undefined} seat */
function situationOf(game, seat) {
  if (seat === undefined || !isToAct(game, seat)) return "";
  const { actions_left, supply, puzzles } = game.players[seat];
  return JSON.stringify([game.phase, game.round, seat, actions_left, supply, puzzles]);
}

/** @param {MoveDraft} before @param {MoveDraft} after */
const isSameTurn = ({ player: before }, { player: after, isFinish }) =>
  !isFinish && before.seat === after.seat && after.actions_left === before.actions_left - 1;
