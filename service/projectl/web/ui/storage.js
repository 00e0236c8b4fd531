/** What this browser remembers: the visitor's name or player, their games with the tokens, tournaments and leagues. */

import { cardIds } from "../art/card-ids.js";

/** @typedef {{id: string, title: string, seen: number, owner?: string}} Entry */
/** @typedef {Record<number, string>} Tokens By seat: `seats` came from the server, and `linked` from links. */
/** @typedef {{seats?: Tokens, linked?: Tokens, invite?: string, watch?: string}} GameTokens */
/**
 * A game `ofPlayer` goes when the player signs out. Unless the player `isUnseated`, the server lists it.
 * A rematch names the last game until it starts.
 * @typedef {Entry & GameTokens & {imported?: boolean, ofPlayer?: boolean, isUnseated?: boolean, rematchOf?: string}} GameEntry
 */
/** @typedef {{record: import("../sdk/models.js").Record, versions: number[], isPrivate?: boolean}} RecordCopy With each action's version. */
/** @typedef {{id: string, name: string, token: string, isKeySaved: boolean}} SavedPlayer */

/** Stands in for localStorage where that is blocked or full, until the tab closes. @type {Map<string, string>} */
const unsaved = new Map();

/** @template T @param {(storage: Storage) => T} use */
function withStorage(use, onlyThisTab = false) {
  try {
    return use(onlyThisTab ? sessionStorage : localStorage);
  } catch {
    return undefined;
  }
}

/** @param {string} key */
function read(key) {
  return JSON.parse(unsaved.get(key) ?? "null") ?? withStorage((storage) => JSON.parse(storage.getItem(key) ?? "null"));
}

/** @param {string} key @param {unknown} value */
function write(key, value) {
  const text = JSON.stringify(value);
  unsaved.set(key, text);
  withStorage((storage) => {
    storage.setItem(key, text);
    unsaved.delete(key);
  });
}

/** Leaves a value for the next page in this tab. @param {string} name @param {unknown} value */
export function leaveForReload(name, value) {
  withStorage((storage) => storage.setItem(`projectl.${name}`, JSON.stringify(value)), true);
}

/** Gives such a value once. @param {string} name */
export function takeAfterReload(name) {
  return withStorage((storage) => {
    const text = storage.getItem(`projectl.${name}`);
    storage.removeItem(`projectl.${name}`);
    return JSON.parse(text ?? "null");
  }, true);
}

/** Each entry has a key of its own, so that two tabs never overwrite each other's. @template {Entry} T */
class Collection {
  /** @param {string} kind */
  constructor(kind) {
    this.prefix = `projectl.${kind}.`;
  }

  /** @param {string} id @returns {T | undefined} */
  get(id) {
    return read(this.prefix + id) ?? undefined;
  }

  /** @param {string} id @param {Partial<T>} changes */
  save(id, changes) {
    write(this.prefix + id, { title: "", ...this.get(id), ...changes, id, seen: Date.now() });
  }

  /** Whether the entry will be gone when the tab closes. @param {string} id */
  isUnsaved(id) {
    return unsaved.has(this.prefix + id);
  }

  /** @param {string} id */
  remove(id) {
    unsaved.delete(this.prefix + id);
    withStorage((storage) => storage.removeItem(this.prefix + id));
  }

  ids() {
    const keys = new Set([...unsaved.keys(), ...(withStorage(Object.keys) ?? [])]);
    return [...keys].filter((key) => key.startsWith(this.prefix)).map((key) => key.slice(this.prefix.length));
  }

  /** Those that have opened at least once, the latest first. */
  all() {
    const entries = this.ids().flatMap((id) => this.get(id) ?? []);
    return entries.filter((entry) => entry.title).sort((a, b) => b.seen - a.seen);
  }
}

/** @type {Collection<GameEntry>} */
export const savedGames = new Collection("game");
/** @type {Collection<Entry>} */
export const savedTournaments = new Collection("tournament");
/** @type {Collection<Entry & {invite?: string, ofPlayer?: boolean}>} */
export const savedLeagues = new Collection("league");
/** @type {Collection<Entry>} See players/awaited-games.js. */
export const awaitedGames = new Collection("awaited");
/** @type {Collection<Entry & {key: string, body: object}>} See api/idempotency.js. */
export const pendingRequests = new Collection("request");

/** @type {Collection<Entry & {byVersion: Record<number, string>}>} See replay/comments.js. */
export const savedComments = new Collection("comments");
/** @type {Collection<Entry & RecordCopy>} See replay/annotated-record.js. */
export const savedRecords = new Collection("record");

/** @param {string} id The game's. */
export function forgetComments(id) {
  savedComments.remove(id);
  savedRecords.remove(id);
}

cardIds.areShown = read("projectl.card-ids") === true;
/** @param {boolean} shown */
export const saveShowsCardIds = (shown) => write("projectl.card-ids", (cardIds.areShown = shown));

/** @returns {string} */
export const savedName = () => read("projectl.name") ?? "";
/** @param {string} name */
export const saveName = (name) => write("projectl.name", name);

export const PLAYER_KEY = "projectl.player";

/** Who is signed in. @returns {SavedPlayer | undefined} */
export const savedPlayer = () => read(PLAYER_KEY) ?? undefined;
/** @param {SavedPlayer} player */
export const savePlayer = (player) => write(PLAYER_KEY, player);
/** @returns {string} */
export const refusedKey = () => read("projectl.refused-key") ?? "";
/** The name of that key's player, if the cause was a ban. @returns {string} */
export const bannedName = () => read("projectl.banned") ?? "";

/**
 * Signs out, and drops the player's leagues, and its games unless a guest here has a seat in them.
 * @param {string} [refused] A key that the server has refused. It is kept, since the server may get its data back.
 */
export function forgetPlayer(refused = "", isBanned = false) {
  write("projectl.banned", isBanned ? savedPlayer()?.name : "");
  write("projectl.refused-key", refused);
  write(PLAYER_KEY, null);
  for (const { id, ofPlayer } of savedLeagues.all()) if (ofPlayer) savedLeagues.remove(id);
  for (const { id, ofPlayer, seats = {} } of savedGames.all()) {
    if (ofPlayer && Object.keys(seats).length) savedGames.save(id, { ofPlayer: false, owner: undefined });
    else if (ofPlayer) savedGames.remove(id);
  }
}

/** The seat that the signed-in player has, or is invited to. @param {Game} game */
export function playerSeat({ players }) {
  const name = savedPlayer()?.name;
  return players.find(({ player }) => player === name)?.seat;
}

/** The token that acts for a seat: the player's own, or else the seat's. @param {Game} game @param {number} seat */
export const actingToken = (game, seat) =>
  seat === playerSeat(game) ? savedPlayer()?.token : seatToken(game.id, seat);

/** @param {string} id @param {"seats" | "linked"} source @param {number} seat @param {string} token */
export function saveSeat(id, source, seat, token) {
  savedGames.save(id, { [source]: { ...savedGames.get(id)?.[source], [seat]: token } });
}

/** A link may be cut off or forged, so it never displaces what the server gave. @param {string} id @param {number} seat */
export function seatToken(id, seat) {
  const entry = savedGames.get(id);
  return entry?.seats?.[seat] ?? entry?.linked?.[seat];
}

/** The seats of a game whose tokens this browser has. @param {Game} game */
export const seatsHeld = (game) =>
  game.players.filter(({ seat, open }) => !open && actingToken(game, seat)).map(({ seat }) => seat);

/** Drops the token that `seatToken` gives. @param {string} id @param {number} seat */
export function removeSeat(id, seat) {
  const entry = savedGames.get(id);
  const dead = seatToken(id, seat);
  /** @param {Tokens} tokens */
  const without = (tokens = {}) => Object.fromEntries(Object.entries(tokens).filter(([, token]) => token !== dead));
  if (entry) savedGames.save(id, { seats: without(entry.seats), linked: without(entry.linked) });
}

/** Every token that may read the game. @param {string} id */
export function readTokens(id) {
  const { owner, seats = {}, linked = {}, invite, watch } = savedGames.get(id) ?? {};
  return [savedPlayer()?.token, owner, ...Object.values(seats), ...Object.values(linked), invite, watch].filter(
    Boolean,
  );
}
