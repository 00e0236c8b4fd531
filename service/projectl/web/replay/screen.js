/** A game's past, one action at a time. */

import { Feed } from "../api/feed.js";
import { icon } from "../art/icons.js";
import { h } from "../page/dom.js";
import { run } from "../page/drawing.js";
import { onShortcut } from "../page/keyboard.js";
import { linkTo, share, takeTokens, watchLink } from "../page/links.js";
import { readingToken } from "../page/memory.js";
import { offline, select, tool } from "../page/widgets.js";
import { gameTitle } from "../page/words.js";
import { board, opponentBoard } from "../table/board.js";
import { standingMoves } from "../table/history.js";
import { tableLayout } from "../table/layout.js";
import { lastMove, logPanel } from "../table/log.js";
import { market } from "../table/market.js";
import { resultPanel } from "../table/result.js";
import { stageChip } from "../table/status.js";
import { chart, pointsOverTime } from "./chart.js";
import { download, playOn } from "./exports.js";
import { Playback } from "./playback.js";

/** @type {[string, string][]} */
const SPEEDS = [
  ["0.5", "½×"],
  ["1", "1×"],
  ["2", "2×"],
  ["5", "5×"],
];

/** @type {Opener} */
export async function openReplay(route) {
  const { id, query, signal } = route;
  takeTokens("replay", route);
  const feed = await Feed.open(id, readingToken(id));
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
  const series = pointsOverTime(feed.game, standingMoves(feed.events.slice(0, feed.game.version)));
  return {
    title: `Replay: ${gameTitle(game)}`,
    status: [stageChip(game), !feed.online && offline()],
    tools: [
      tool("table", "To the table", () => (location.hash = linkTo("game", game.id))),
      tool("download", "Download", () => download(feed)),
      tool("share", "Share", () => share([[`Link to move ${game.ply}`, watchLink("replay", game, game.ply)]])),
    ],
    body: tableLayout(game, {
      banners: feed.lost && h("p.banner", { role: "alert" }, feed.lost),
      middle: game.result ? resultPanel(game, game.result) : market(game),
      boards: h(
        "div.boards",
        {},
        game.players.map((player) => board(game, player)),
        opponentBoard(game),
      ),
      side: [chart(series, game.ply, (ply) => playback.seek(ply)), logPanel(game, events)],
      dock: transport(playback, events),
    }),
  };
}

/** @param {Playback} playback @param {GameEvent[]} events */
function transport(playback, events) {
  const { feed, game, ply, last, playing } = playback;
  /** @param {"first" | "back" | "next" | "last"} name @param {string} label @param {number} to */
  const step = (name, label, to) =>
    tool(name, label, () => playback.seek(to), { "aria-disabled": to === ply || to < 0 || to > last });
  const toggle = { class: "primary", key: "toggle" };
  return h(
    "section.dock.transport",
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
      tool(playing ? "pause" : "play", playing ? "Pause" : "Autoplay", () => playback.toggle(), toggle),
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
      { "aria-disabled": Boolean(game.result), onclick: () => (playback.stop(), playOn(feed, game)) },
      icon("fork"),
      h("span", {}, "Play on", h("span.long", {}, " from here")),
    ),
  );
}
