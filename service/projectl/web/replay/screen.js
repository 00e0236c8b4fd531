/** A game's past, one action at a time. */

import { GameFeed } from "../api/feed.js";
import { icon } from "../art/icons.js";
import { h } from "../ui/dom.js";
import { onShortcut, run } from "../ui/render.js";
import { linkTo, share, storeLinkTokens, watchLink } from "../ui/links.js";
import { readToken } from "../ui/storage.js";
import { offlineChip, select, iconButton } from "../ui/widgets.js";
import { gameTitle } from "../ui/format.js";
import { board, opponentBoard } from "../game/board.js";
import { currentMoves } from "../game/history.js";
import { gameLayout } from "../game/layout.js";
import { lastMove, logPanel } from "../game/log.js";
import { market } from "../game/market.js";
import { resultPanel } from "../game/result.js";
import { stageChip } from "../game/status.js";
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
  const feed = await GameFeed.open(id, readToken(id));
  const ply = Math.min(Math.max(parseInt(query.get("ply") ?? "") || 0, 0), feed.game.ply);
  const playback = new Playback(feed, await feed.at(ply), signal);
  feed.follow(signal, () => run(() => playback.reload()));
  onShortcut(signal, (event) => replayKey(event, playback));
  return () => page(playback);
}

/** @param {KeyboardEvent} event @param {Playback} playback */
function replayKey(event, playback) {
  const { ply, last } = playback;
  const target = { ArrowLeft: ply - 1, ArrowRight: ply + 1, Home: 0, End: last }[event.key];
  const toggles = event.key === " " && !(event.target instanceof HTMLButtonElement);
  if (target === undefined && !toggles) return;
  event.preventDefault();
  return target === undefined ? playback.toggle() : playback.seek(target);
}

/** @param {Playback} playback @returns {Page} */
function page(playback) {
  const { feed, game } = playback;
  const events = feed.events.slice(0, game.version);
  const series = pointsOverTime(feed.game, currentMoves(feed.events.slice(0, feed.game.version)));
  return {
    title: `Replay: ${gameTitle(game)}`,
    status: [stageChip(game), !feed.online && offlineChip()],
    tools: [
      iconButton("table", "To the table", () => (location.hash = linkTo("game", game.id))),
      iconButton("download", "Download", () => download(feed)),
      iconButton("share", "Share", () => share([[`Link to move ${game.ply}`, watchLink("replay", game, game.ply)]])),
    ],
    body: gameLayout(game, {
      banners: feed.error && h("p.banner", { role: "alert" }, feed.error),
      middle: game.result ? resultPanel(game, game.result) : market(game),
      boards: h(
        "div.boards",
        {},
        game.players.map((player) => board(game, player)),
        opponentBoard(game),
      ),
      side: [chart(series, game.ply, (ply) => playback.seek(ply)), logPanel(game, events)],
      actionBar: playbackControls(playback, events),
    }),
  };
}

/** @param {Playback} playback @param {GameEvent[]} events */
function playbackControls(playback, events) {
  const { feed, game, ply, last, playing } = playback;
  /** @param {"first" | "back" | "next" | "last"} name @param {string} label @param {number} to */
  const step = (name, label, to) =>
    iconButton(name, label, () => playback.seek(to), { "aria-disabled": to === ply || to < 0 || to > last });
  const toggle = { class: "primary", key: "toggle" };
  return h(
    "section.action-bar.playback",
    { "aria-label": "Replay controls" },
    h(
      "p.hint",
      { role: "status" },
      h("strong", {}, `Move ${game.ply} of ${last}.`),
      " ",
      lastMove(game, events) ?? "The deal.",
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
      { "aria-disabled": Boolean(game.result), onclick: () => (playback.stop(), forkGame(feed, game)) },
      icon("fork"),
      h("span", {}, "Play on", h("span.long", {}, " from here")),
    ),
  );
}
