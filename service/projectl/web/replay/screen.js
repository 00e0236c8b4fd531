/** A game's past, one action at a time. */

import { GameFeed } from "../api/feed.js";
import { icon } from "../art/icons.js";
import { board, opponentBoard } from "../game/board.js";
import { goneBanner, resetNotifier } from "../game/feed-notices.js";
import { currentMoves } from "../game/history.js";
import { gameLayout } from "../game/layout.js";
import { lastMove, logPanel } from "../game/log.js";
import { market } from "../game/market.js";
import { resultPanel } from "../game/result.js";
import { shareMove } from "../game/sharing.js";
import { stageChip } from "../game/status.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { onShortcut } from "../ui/input.js";
import { linkTo, storeLinkTokens } from "../ui/links.js";
import { run } from "../ui/render.js";
import { savedGames } from "../ui/storage.js";
import { iconButton, offlineChip, REPEATABLE, select } from "../ui/widgets.js";
import { chart, pointsOverTime } from "./chart.js";
import { download, forkGame } from "./export.js";
import { Playback } from "./playback.js";

/** @type {[string, string][]} */
const SPEEDS = [
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["5", "5×"],
];

/** @type {ScreenLoader} */
export async function openReplay(route) {
  const { id, query, signal } = route;
  storeLinkTokens("replay", route);
  const feed = await GameFeed.open(id);
  const ply = Math.min(Math.max(parseInt(query.get("ply") ?? "") || 0, 0), feed.game.ply);
  const playback = new Playback(feed, await feed.at(ply), signal);
  const notifyOfReset = resetNotifier(feed);
  feed.follow(signal, () => run(() => playback.reload(notifyOfReset())));
  onShortcut(signal, (event) => replayKey(event, playback));
  return () => page(playback);
}

/** @param {KeyboardEvent} event @param {Playback} playback */
function replayKey(event, playback) {
  const { ply, last } = playback;
  if (playback.feed.gone) return;
  const target = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: last }[event.key];
  const toggles = event.key === " " && !(event.target instanceof HTMLButtonElement);
  if (target === undefined && !toggles) return;
  event.preventDefault();
  return target === undefined ? playback.toggle() : playback.seek(target);
}

/** @param {Playback} playback @returns {Page} */
function page(playback) {
  const { feed, game } = playback;
  const series = pointsOverTime(feed.game, currentMoves(feed.events.slice(0, feed.game.version)));
  return {
    title: `Replay: ${gameTitle(game)}`,
    status: [stageChip(game), !feed.online && offlineChip()],
    tools: !feed.gone && toolbar(playback),
    body: gameLayout(game, {
      banners: goneBanner(feed),
      middle: game.result ? resultPanel(game, game.result) : market(game),
      boards: h(
        "div.boards",
        {},
        game.players.map((player) => board(game, player)),
        opponentBoard(game),
      ),
      side: [chart(series, game.ply, (ply) => feed.gone || playback.seek(ply)), logPanel(game, feed)],
      actionBar: !feed.gone && playbackControls(playback),
    }),
  };
}

/** @param {Playback} playback */
function toolbar(playback) {
  const { feed } = playback;
  // Nobody sits at an imported record's table, so playing on means a new game from its last move.
  const isOpenRecord = savedGames.get(feed.game.id)?.imported && !feed.game.result;
  return [
    isOpenRecord
      ? iconButton("fork", "Play on from the end", () => (playback.pause(), forkGame(feed, feed.game)))
      : iconButton("table", "To the table", () => (location.hash = linkTo("game", feed.game.id))),
    iconButton("download", "Download", () => download(feed)),
    iconButton("share", "Share", () => (playback.pause(), shareMove(feed, playback.game.ply))),
  ];
}

/** @param {Playback} playback */
function playbackControls(playback) {
  const { feed, game, ply, last, playing } = playback;
  /** @param {"first" | "back" | "next" | "last"} name @param {string} label @param {number} to */
  const step = (name, label, to) =>
    iconButton(name, label, () => playback.seek(to), {
      ...REPEATABLE,
      "aria-disabled": to === ply || to < 0 || to > last,
    });
  const toggle = { class: "primary", key: "toggle" };
  return h(
    "section.action-bar.playback",
    { "aria-label": "Replay controls" },
    h(
      "p.hint",
      { role: "status" },
      h("strong", {}, `Move ${game.ply} of ${last}.`),
      " ",
      lastMove(game, feed) ?? "The deal.",
    ),
    h(
      "div.steps",
      {},
      step("first", "First move", 0),
      step("back", "Step back", ply - 1),
      iconButton(playing ? "pause" : "play", playing ? "Pause" : "Autoplay", () => playback.toggle(), toggle),
      step("next", "Step forward", ply + 1),
      step("last", "Last move", last),
    ),
    h("input", {
      type: "range",
      min: 0,
      max: last,
      value: ply,
      "aria-label": "Move",
      oninput: (event) => playback.seek(Number(event.target.value)),
    }),
    select(SPEEDS, String(playback.speed), (value) => (playback.speed = Number(value)), "Speed"),
    h(
      "button",
      { "aria-disabled": Boolean(game.result), onclick: () => (playback.pause(), forkGame(feed, game)) },
      icon("fork"),
      h("span", {}, "Play on", h("span.long", {}, " from here")),
    ),
  );
}
