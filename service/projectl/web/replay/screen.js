/** A game's past, one action at a time, with its comments and its review. */

import { catalog } from "../api/catalog.js";
import { fetchGame } from "../api/fetch-game.js";
import { board, opponentBoard } from "../game/board.js";
import { goneBanner, resetNotifier } from "../game/feed-notices.js";
import { gameLayout } from "../game/layout.js";
import { storeLinkTokens } from "../game/link-tokens.js";
import { logPanel } from "../game/log.js";
import { market } from "../game/market.js";
import { resultPanel } from "../game/result.js";
import { GameSession } from "../game/session.js";
import { stageChip } from "../game/status.js";
import { StudyTable } from "../study/table.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { onShortcut } from "../ui/input.js";
import { drawNow, redraw, run } from "../ui/render.js";
import { iconButton, offlineChip, REPEATABLE } from "../ui/widgets.js";
import { addressKeeper } from "./address.js";
import { keepRecord } from "./annotated-record.js";
import { editComment } from "./comment-dialog.js";
import { commentsOf, hasWrittenComments } from "./comments.js";
import { playbackControls, playbackKey } from "./controls.js";
import { betterActions, decisionPly, markedMove } from "./decision.js";
import { offerDownloads } from "./downloads.js";
import { forkGame, mayFork } from "./fork.js";
import { lostGamePage } from "./lost-game.js";
import { commentNote, notesTab } from "./notes.js";
import { Playback } from "./playback.js";
import { pointsTab } from "./points.js";
import { reviewTab } from "./review-tab.js";
import { GameReview } from "./review.js";
import { tabPanel } from "./tabs.js";
import { toolbar } from "./toolbar.js";
import { verdict } from "./verdict.js";

// As in game.css. Otherwise the side lies below the boards, and only the bar is always in view.
const sideInView = matchMedia("(min-width: 960px) and (min-height: 540px)");
sideInView.addEventListener("change", redraw);

/** @type {ScreenLoader} */
export async function openReplay(route) {
  const { id, query, signal } = route;
  storeLinkTokens("replay", route);
  const session = new GameSession(await fetchGame(id), fetchGame, signal);
  await session.loadLog();
  keepRecord(session);
  const ply = Math.min(Math.max(parseInt(query.get("ply") ?? "") || 0, 0), session.game.ply);
  const playback = new Playback(session, await session.at(ply), addressKeeper(signal));
  const screen = new ReplayScreen(playback, new GameReview(session));
  const notifyOfReset = resetNotifier(session);
  session.follow(() => run(() => playback.reload(notifyOfReset())));
  onShortcut(session, (event) => screen.onKey(event));
  // Once the page is there, so that it can scroll to the review.
  if (query.has("review")) setTimeout(() => screen.startReview());
  else screen.review.load(false);
  return () => screen.draw();
}

class ReplayScreen {
  /** @type {"Points" | "Review" | "Notes" | undefined} */
  #chosenTab;

  /** @param {Playback} playback @param {GameReview} review */
  constructor(playback, review) {
    this.playback = playback;
    this.review = review;
    this.study = new StudyTable(playback);
  }

  get #tab() {
    const { session } = this.playback;
    if (this.#chosenTab) return this.#chosenTab;
    if (this.review.result) return "Review";
    return Object.keys(session.game.tags).length || commentsOf(session).some(Boolean) ? "Notes" : "Points";
  }

  /** The reviewed turn whose verdict is on screen. */
  get #turn() {
    const { playing, game } = this.playback;
    return playing ? undefined : this.review.turnAt(game.ply);
  }

  /** The moves that the screen is about. A verdict is on the one that comes next, which then counts first. */
  get #moves() {
    const { ply } = this.playback.game;
    return this.#turn ? [markedMove(this.#turn), ply] : [ply];
  }

  /** The moves are read first, because a pause may bring up a verdict. @param {typeof editComment | typeof offerDownloads} open */
  #pauseAnd(open) {
    const moves = this.#moves;
    this.playback.pause();
    return open(this.playback.session, moves);
  }

  startReview() {
    this.#chosenTab = "Review";
    if (!this.review.result) this.review.load(true);
    drawNow();
    if (!sideInView.matches) document.querySelector(".tabs")?.scrollIntoView();
  }

  /** @param {TurnReview | undefined} turn */
  #show(turn) {
    scrollTo(0, 0);
    return turn && this.playback.seek(decisionPly(turn));
  }

  #nextMistake() {
    const { marked } = this.review;
    return this.#show(marked.find((turn) => decisionPly(turn) > this.playback.ply) ?? marked[0]);
  }

  #practise() {
    return this.study.practise(this.review.problems);
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { playback, study } = this;
    if (study.game) return study.onKey(event);
    return playbackKey(event, playback, {
      c: () => this.#pauseAnd(editComment),
      n: () => this.#nextMistake(),
      e: () => study.explore(),
      p: () => this.#practise(),
    });
  }

  /** @returns {Page} */
  draw() {
    const { playback, review, study } = this;
    const { session, game } = playback;
    if (session.gone && hasWrittenComments(session.id)) return lostGamePage(session.id, session.gone === "deleted");
    if (study.game) return { title: `Study: ${gameTitle(game)}`, status: stageChip(study.game), body: study.draw() };
    const { marked, result } = review;
    const turn = this.#turn;
    const suggestion = turn && { seat: turn.seat, actions: betterActions(turn, game) };
    const parts = [commentNote(session, this.#moves), turn && !session.gone && verdict(turn, playback)];
    const notes = parts.some(Boolean) && parts;
    const reviewButton = h("button.primary", { onclick: () => this.startReview() }, "Review");
    const mayReview = catalog.analysis && !session.gone && !result && !review.isLoading;
    const boards = game.players.map((player) => board(game, player, null, suggestion));
    return {
      title: `Replay: ${gameTitle(game)}`,
      status: [stageChip(game), !session.online && offlineChip()],
      tools: !session.gone && toolbar(playback, () => this.#pauseAnd(offerDownloads)),
      body: gameLayout(game, {
        banners: goneBanner(session),
        middle: game.result
          ? resultPanel(game, game.result, mayReview && reviewButton)
          : market(game, undefined, suggestion),
        boards: h("div.boards", {}, boards, opponentBoard(game)),
        side: [
          this.#tabs(),
          sideInView.matches && notes,
          logPanel(game, session, { comments: commentsOf(session), marked }),
        ],
        actionBar: !session.gone && this.#controls(!sideInView.matches && notes),
      }),
    };
  }

  /** @param {Child} notes */
  #controls(notes) {
    const { playback, review } = this;
    const { session, game } = playback;
    const besideTrack = [
      review.marked.length > 0 && h("button", { ...REPEATABLE, onclick: () => this.#nextMistake() }, "Next mistake"),
      session.game.result &&
        iconButton("explore", "Try another line", () => this.study.explore(), {
          class: "named",
          "aria-disabled": Boolean(game.result),
          "aria-keyshortcuts": "E",
        }),
      iconButton("comment", "Comment", () => this.#pauseAnd(editComment), { "aria-disabled": !this.#moves[0] }),
    ];
    const fork = () => (playback.pause(), forkGame(session, game));
    const atTheEnd =
      mayFork(session.game) && iconButton("fork", "Play on from here", fork, { "aria-disabled": Boolean(game.result) });
    return playbackControls(playback, { notes, besideTrack, atTheEnd });
  }

  #tabs() {
    const { playback, review } = this;
    const content = {
      Points: () => pointsTab(playback),
      Review: () => reviewTab(review, playback, { show: (turn) => this.#show(turn), practise: () => this.#practise() }),
      Notes: () => notesTab(playback),
    };
    return tabPanel(content, this.#tab, (name) => (this.#chosenTab = name));
  }
}
