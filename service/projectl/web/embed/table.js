/** What an embedded table shows: the live game, and once that has finished, its replay. */

import { readGame } from "../api/read-game.js";
import { repeat } from "../api/timers.js";
import { board, opponentBoard } from "../game/board.js";
import { goneText } from "../game/feed-notices.js";
import { gameLayout } from "../game/layout.js";
import { logPanel } from "../game/log.js";
import { market } from "../game/market.js";
import { resultPanel } from "../game/result.js";
import { stageChip } from "../game/status.js";
import { MoveController } from "../play/move-controller.js";
import { resignButton } from "../play/resign.js";
import { PlaySession } from "../play/session.js";
import { playKey } from "../play/shortcuts.js";
import { liveStatus, liveTable } from "../play/table.js";
import { undoBanner } from "../play/undo.js";
import { playbackControls, playbackKey } from "../replay/controls.js";
import { Playback } from "../replay/playback.js";
import { ApiError } from "../sdk/src/index.js";
import { closeDialogIn } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { onShortcut } from "../ui/input.js";
import { linkProps, linkTo } from "../ui/links.js";
import { drawRoot } from "../ui/render.js";
import { offlineChip, waitingBar } from "../ui/widgets.js";

/** @import { Reporter } from "./reporter.js" */

const TICK_MS = 500;

export class Table {
  #session;
  #controller;
  #reporter;
  /** @type {{end: string, playback: Playback} | undefined} */
  #replay;
  /** Whether a seat has been to act here. Only then may the result scroll the page around the table. */
  #wasPlayed = false;

  /**
   * @param {{id: string, token?: string, ply: number}} wanted
   * @param {{root: Root, signal: AbortSignal, reporter: Reporter}} place
   */
  static async open({ id, token, ply }, { root, signal, reporter }) {
    // The SDK would take these for a fault of this code.
    if (!/^[\w-]+$/.test(id)) throw new ApiError(404, { code: "not_found" });
    if (/[^\s!-~]/.test(token ?? "")) throw new ApiError(401, { code: "unauthorized" });
    /** @type {import("../game/session.js").Reader} */
    const read = (id, options = {}) => readGame(id, token, options);
    const session = new PlaySession(await read(id, { withLegalActions: true, signal }), read, signal, root);
    await session.loadLog();
    await session.sync();
    const table = new Table(session, reporter);
    await table.seek(ply);
    signal.throwIfAborted();
    table.#start();
    return table;
  }

  /** @param {PlaySession} session @param {Reporter} reporter */
  constructor(session, reporter) {
    this.#session = session;
    this.#controller = new MoveController(session);
    this.#reporter = reporter;
  }

  #start() {
    const session = this.#session;
    session.follow(() => {
      if (session.gone) closeDialogIn(session.root);
      session.sync();
    });
    // Only this table is drawn, since a page may have many clocks.
    repeat(TICK_MS, session.signal, () => session.game.deadline && drawRoot(session.root));
    onShortcut(session, (event) =>
      this.#playback ? playbackKey(event, this.#playback) : playKey(event, this.#controller),
    );
  }

  /** The position on show. */
  get game() {
    return this.#playback?.game ?? this.#session.game;
  }

  /** An undo can reopen a game, which then ends anew and gets another replay. */
  get #playback() {
    const { game, events } = this.#session;
    const end = game.result ? events.findLast(({ type }) => type === "finished")?.at : undefined;
    if (end !== this.#replay?.end) {
      this.#replay?.playback.stop();
      this.#replay = end ? { end, playback: new Playback(this.#session, game) } : undefined;
    }
    return this.#replay?.playback;
  }

  /** It does nothing while the game runs. @param {number} ply */
  seek(ply) {
    return this.#playback?.seek(ply);
  }

  draw() {
    const [session, playback] = [this.#session, this.#playback];
    this.#wasPlayed ||= Boolean(session.legal);
    // A listener may change the element, which must not happen in the middle of a draw.
    queueMicrotask(() => this.#reporter.report(session, this.game.ply));
    const gone = session.gone && h("p.banner", { role: "alert" }, h("strong", {}, goneText(session)));
    const status = playback ? [stageChip(playback.game), !session.online && offlineChip()] : liveStatus(session);
    // The link holds no token, so it cannot open a private game.
    const link = session.game.visibility === "private" ? "#/" : linkTo("game", session.id);
    return [
      h(
        "header.top",
        {},
        h("a.brand", linkProps(link), "Project L"),
        h("div.status", {}, status),
        resignButton(session),
      ),
      session.busy && waitingBar(),
      playback
        ? replayTable(playback, gone, this.#wasPlayed)
        : liveTable(this.#controller, { banners: gone ?? undoBanner(session) }),
    ];
  }
}

/** @param {Playback} playback @param {Child} banners @param {boolean} revealsResult */
function replayTable(playback, banners, revealsResult) {
  const { session, game } = playback;
  const boards = game.players.map((player) => board(game, player));
  return gameLayout(game, {
    banners,
    middle: game.result ? resultPanel(game, game.result) : market(game),
    boards: h("div.boards", {}, boards, opponentBoard(game)),
    side: logPanel(game, session),
    actionBar: !session.gone && playbackControls(playback),
    revealsResult,
  });
}
