/** A seat's marked turns, set as problems one after another. */

import { actionText, withThumbs } from "../game/event-text.js";
import { markChip } from "../game/marks.js";
import { actionKey, suggestedSteps } from "../game/suggestion.js";
import { MoveController } from "../play/move-controller.js";
import { betterActions, decisionPly, markedMove, movesPlayed } from "../replay/decision.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { seatName } from "../ui/names.js";
import { redraw } from "../ui/render.js";
import { isAnswered, judge } from "./judge.js";
import { Line } from "./line.js";

/** @import { GameSession } from "../game/session.js" */
/** @import { Grade } from "./judge.js" */

/** @type {Record<Grade | "judging", string>} */
const GRADES = {
  judging: "Judging your turn…",
  best: "Correct: that is the best turn.",
  good: "Correct: that is about as good as the best turn.",
  played: "That is the turn that was played. There is a better one.",
  worse: "There is a better turn.",
};

/** One problem. The next one replaces it. */
export class Practice {
  label = "Solution:";
  isLoading = false;
  /** @type {Grade | "judging" | undefined} Of the answer on the table. */
  #grade;
  #problem = "";
  #showsSolution = false;
  #isSolved = false;
  #course;

  /**
   * @typedef {object} Course
   * @property {GameSession} replay
   * @property {TurnReview[]} turns
   * @property {number} index
   * @property {number} solved How many of the earlier ones were solved without their solutions.
   * @property {(open: () => Promise<Practice>) => unknown} show
   */

  /** @param {Course} course */
  static async open(course) {
    const turn = course.turns[course.index];
    const line = new Line(course.replay, await course.replay.at(decisionPly(turn)), turn.seat);
    const practice = new Practice(line, course);
    await line.load();
    return practice;
  }

  /** @param {Line} line @param {Course} course */
  constructor(line, course) {
    this.line = line;
    this.#course = course;
    this.turn = course.turns[course.index];
    this.solution = betterActions(this.turn, line.start);
    this.moves = movesPlayed(this.turn, course.replay);
    this.controller = new MoveController(line, this);
    line.isOver = (explored) => isAnswered(explored, line.start, this.turn.seat);
    line.onMove = () => this.#judge();
  }

  /** @returns {Record<string, () => unknown>} */
  get keys() {
    return { backspace: () => this.line.restart(), s: () => this.#showSolution(), n: () => this.#next() };
  }

  /** What is left of the solution, for as long as the person follows it. */
  get suggestion() {
    const { actions, legal } = this.line;
    const rest = this.solution.slice(actions.length);
    if (!this.#showsSolution || !legal || !rest.length) return undefined;
    const follows = actions.every((action, index) => actionKey(action) === actionKey(this.solution[index]));
    return follows ? { seat: legal.seat, actions: rest } : undefined;
  }

  /** The action bar gets no hint. */
  button() {
    return null;
  }

  get #isLast() {
    return this.#course.index === this.#course.turns.length - 1;
  }

  get #solved() {
    return this.#course.solved + Number(this.#isSolved);
  }

  /** @returns {import("./table.js").StudyParts} */
  draw() {
    const { line, turn } = this;
    const { index, turns } = this.#course;
    const isCorrect = this.#grade === "best" || this.#grade === "good";
    const isDone = isCorrect || this.#showsSolution;
    const isWrong = this.#grade === "played" || this.#grade === "worse";
    const task = this.#showsSolution
      ? "The solution is on the table."
      : ["Find a better turn for ", seatName(line.game, turn.seat), "."];
    /** @param {string} label @param {string} key @param {boolean} [isPrimary] */
    const button = (label, key, isPrimary) => {
      const onclick = this.keys[key.toLowerCase()];
      return h("button", { key, class: isPrimary && "primary", "aria-keyshortcuts": key, onclick }, label);
    };
    return {
      name: "Practice",
      tone: isCorrect ? "correct" : isWrong ? "wrong" : undefined,
      text: [
        h("strong", {}, `Problem ${index + 1} of ${turns.length}.`),
        " ",
        this.#problem || (this.#grade ? GRADES[this.#grade] : task),
        isDone && this.#isLast && ` You solved ${this.#solved} of ${turns.length}.`,
        isDone && turn.reason && h("span.reason", {}, withThumbs(turn.reason)),
      ],
      buttons: [
        this.#problem && h("button", { onclick: () => this.#judge() }, "Judge again"),
        line.actions.length > 0 && !isCorrect && button("Try again", "Backspace", isWrong),
        !this.suggestion && this.#grade !== "best" && button("Solution", "S"),
        !this.#isLast && button(isDone ? "Next problem" : "Skip", "N", isDone),
      ],
      side: this.#note(isDone),
    };
  }

  /** @param {boolean} isDone */
  #note(isDone) {
    const { turn, moves, solution } = this;
    const played = moves.map((move, index) => [index > 0 && ", ", actionText(move)]);
    return h(
      "section.note.verdict",
      { class: turn.mark, "aria-label": "In the game" },
      h("header", {}, h("strong", {}, `Move ${markedMove(turn)}`), markChip(turn)),
      h("p", {}, h("strong", {}, "Played: "), played),
      isDone && h("p", {}, h("strong", {}, "Better: "), suggestedSteps({ seat: turn.seat, actions: solution })),
    );
  }

  #showSolution() {
    this.#showsSolution = true;
    scrollTo(0, 0);
    this.line.restart();
  }

  #next() {
    const course = { ...this.#course, index: this.#course.index + 1, solved: this.#solved };
    return this.#isLast ? undefined : course.show(() => Practice.open(course));
  }

  async #judge() {
    const { line, solution } = this;
    const { game } = line;
    [this.#grade, this.#problem] = [undefined, ""];
    if (line.legal || !line.actions.length) return;
    this.#grade = "judging";
    const played = this.moves.flatMap(({ action }) => action ?? []);
    try {
      const grade = await judge(line, solution, played);
      if (line.game !== game) return;
      this.#grade = grade;
      this.#isSolved ||= !this.#showsSolution && (grade === "best" || grade === "good");
    } catch (error) {
      if (line.game === game) this.#problem = errorText(error);
    }
    redraw();
  }
}
