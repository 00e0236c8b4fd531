/**
 * What waits for the signed-in player, kept up to date from the player's feed. A browser reads that feed once: one
 * window holds the stream, and tells the others when to look again.
 */

import { isToAct } from "../game/board.js";
import { calledOff } from "../game/feed-notices.js";
import { noteName, noteRefusal } from "../players/changes.js";
import { notify } from "../ui/notices.js";
import { redraw } from "../ui/render.js";
import { playerSeat, savedPlayer } from "../ui/storage.js";
import { catalog } from "./catalog.js";
import { background, streams } from "./client.js";
import { isDenied } from "./failures.js";
import { StreamSlot } from "./stream-slot.js";
import { sleep } from "./timers.js";

const RECONNECT_MS = 2000;
// The feed says nothing of a new name, or of a move that was made on another device.
const REFRESH_MS = 15_000;
// Without the stream a window still looks now and then, in case the one that has it is frozen.
const POLL_MS = 30_000;

const otherWindows = new BroadcastChannel("projectl.inbox");

class Inbox {
  /** @type {string | undefined} */
  token;
  /** @type {PlayerProfile | undefined} */
  profile;
  /** @type {Game[]} Those in which the player is to act. */
  turns = [];
  /** @type {Game[]} Those in which a request for an undo waits for the player's answer. */
  undoRequests = [];
  /** @type {Game[]} Those that have not started, with or without the player's consent. */
  waiting = [];
  /** @type {string | undefined} The one that this window has shown. Another may have stored a newer one. */
  #name;
  /** @type {number | undefined} Of the last event that has come from the feed. */
  #version;
  #following = new AbortController();
  /** @type {Promise<void> | undefined} */
  #loading;
  #isStale = false;

  get invitations() {
    return this.waiting.filter(isInvitation);
  }

  /** Starts over if the key is not the one that it follows. */
  followSavedPlayer() {
    const token = savedPlayer()?.token;
    if (token === this.token) return;
    [this.token, this.#name] = [token, savedPlayer()?.name];
    this.#following.abort();
    this.#following = new AbortController();
    [this.profile, this.#version] = [undefined, undefined];
    [this.turns, this.undoRequests, this.waiting] = [[], [], []];
    if (token) this.#follow(token, this.#following.signal);
  }

  /** Reads everything again. Calls that come meanwhile share one more reading. The window gets an `inboxchange`. */
  refresh() {
    this.#isStale = true;
    return (this.#loading ??= this.#loadWhileStale().finally(() => (this.#loading = undefined)));
  }

  refreshAllWindows() {
    otherWindows.postMessage([]);
    return this.refresh();
  }

  /**
   * The feed has no event for the end of the player's turn or of an undo request, nor for an invitation that the player
   * sends or accepts. So a screen passes on the games that it reads.
   * @param {Game} game
   */
  noteProgress(game) {
    /** @param {Game[]} games */
    const isOlderIn = (games) => games.some(({ id, version }) => id === game.id && version < game.version);
    const seat = playerSeat(game);
    if (seat === undefined) return;
    const hasMoved = isOlderIn(this.turns) && !isToAct(game, seat);
    const isNew = game.status === "waiting" && !this.waiting.some(({ id }) => id === game.id);
    if (hasMoved || isNew || isOlderIn([...this.invitations, ...this.undoRequests])) this.refreshAllWindows();
  }

  async #loadWhileStale() {
    while (this.#isStale) {
      this.#isStale = false;
      const token = savedPlayer()?.token;
      if (token) await this.#load(token);
    }
  }

  /** @param {string} token */
  async #load(token) {
    const limit = catalog.limits.games_per_page;
    try {
      const profile = await background.getMe({ token });
      const turns = await background.listMyGames({ token, to_act: true, limit });
      const waiting = await background.listMyGames({ token, status: "waiting", limit });
      const asked = await background.listMyGames({ token, asked_to_undo: true, limit });
      if (token !== savedPlayer()?.token || token !== this.token) return;
      [this.profile, this.turns, this.undoRequests, this.waiting] = [profile, turns.games, asked.games, waiting.games];
      const known = this.#name;
      this.#name = profile.name;
      if (known && known !== profile.name) noteName(known, profile.name);
      dispatchEvent(new Event("inboxchange"));
      redraw();
    } catch (error) {
      if (isDenied(error) && token === savedPlayer()?.token) noteRefusal(token, error);
    }
  }

  /** @param {string} token @param {AbortSignal} signal */
  async #follow(token, signal) {
    let connection = new AbortController();
    const reconnect = () => connection.abort();
    signal.addEventListener("abort", reconnect);
    for (const type of ["online", "pageshow"]) addEventListener(type, reconnect, { signal });
    addEventListener("visibilitychange", () => document.hidden || this.refresh(), { signal });
    const slot = new StreamSlot("player", signal, reconnect);
    this.refresh();
    while (!signal.aborted) {
      connection = new AbortController();
      slot.want(true);
      // However the stream ends, the reading that follows it finds out why.
      if (slot.granted) await this.#stream(token, connection.signal).catch(() => undefined);
      await this.refresh();
      await sleep(slot.granted ? RECONNECT_MS : POLL_MS, connection.signal);
    }
  }

  /**
   * The lists are read at the start too, so no earlier event is needed. But a phone that was asleep goes on where it
   * was, since the lists cannot tell why a game has gone.
   * @param {string} token @param {AbortSignal} signal
   */
  async #stream(token, signal) {
    this.#version ??= (await background.getMyEvents({ token, limit: 1, signal })).version;
    this.refreshAllWindows();
    const timer = setInterval(() => this.refreshAllWindows(), REFRESH_MS);
    try {
      for await (const event of streams.streamMyEvents({ token, after: this.#version, signal })) {
        if (event.type === "reset") return void (this.#version = undefined);
        otherWindows.postMessage([event]);
        this.receive([event]);
      }
    } finally {
      clearInterval(timer);
    }
  }

  /** @param {FeedEvent[]} events */
  async receive(events) {
    const before = this.waiting;
    this.#version = events.at(-1)?.version ?? this.#version;
    events.forEach(noteCallingOff);
    await this.refresh();
    for (const { game_id } of events.filter(({ type }) => type === "declined")) {
      const [old, now] = [before, this.waiting].map((games) => games.find(({ id }) => id === game_id));
      const gone = now && old?.players.find(({ seat, player }) => player && !now.players[seat].player);
      if (gone) notify(`${gone.player} declined the invitation.`, "info");
    }
    if (events.some(({ type }) => type === "voided")) {
      notify("The operator has voided one of your games, so it does not count for your rating.", "info");
    }
  }
}

/** @param {FeedEvent} event */
function noteCallingOff({ game_id, declined_by, left_by }) {
  const who = declined_by ?? left_by;
  if (!who) return;
  const isOwn = who === savedPlayer()?.name;
  const news = `${isOwn ? "You have" : `${who} has`} ${declined_by ? "declined" : "left"}, so the game is off.`;
  calledOff.set(game_id, news);
  // The game's own screen says so by itself.
  if (!isOwn && !location.hash.includes(game_id)) notify(news, "info");
}

/** Whether the game keeps a seat for the signed-in player, who has not answered yet. @param {Game} game */
export const isInvitation = (game) => Boolean(game.players[playerSeat(game) ?? -1]?.open);

export const inbox = new Inbox();

otherWindows.addEventListener("message", ({ data }) => inbox.receive(data));
