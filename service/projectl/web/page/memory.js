/** What this browser remembers: the visitor's name, their games with the tokens, and tournaments. */

/** @typedef {{id: string, title: string, seen: number, owner?: string}} Entry */
/** @typedef {Record<number, string>} Tokens By seat: `seats` came from the server, and `linked` from links. */
/** @typedef {Entry & {seats?: Tokens, linked?: Tokens, invite?: string, imported?: boolean}} GameEntry */

/** Stands in for localStorage where that is blocked or full, until the tab closes. @type {Map<string, string>} */
const unsaved = new Map();

/** @template T @param {(storage: Storage) => T} use */
function withStorage(use) {
  try {
    return use(localStorage);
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

/** Each entry has a key of its own, so that two tabs never overwrite each other's. @template {Entry} T */
class Shelf {
  /** @param {string} kind */
  constructor(kind) {
    this.prefix = `projectl.${kind}.`;
  }

  /** @param {string} id @returns {T | undefined} */
  get(id) {
    return read(this.prefix + id) ?? undefined;
  }

  /** @param {string} id @param {Partial<T>} changes */
  keep(id, changes) {
    write(this.prefix + id, { title: "", ...this.get(id), ...changes, id, seen: Date.now() });
  }

  /** @param {string} id */
  forget(id) {
    unsaved.delete(this.prefix + id);
    withStorage((storage) => storage.removeItem(this.prefix + id));
  }

  /** Those that have opened at least once, the latest first. */
  all() {
    const keys = new Set([...unsaved.keys(), ...(withStorage(Object.keys) ?? [])]);
    /** @type {T[]} */
    const entries = [...keys].filter((key) => key.startsWith(this.prefix)).map(read);
    return entries.filter((entry) => entry?.title).sort((a, b) => b.seen - a.seen);
  }
}

/** @type {Shelf<GameEntry>} */
export const myGames = new Shelf("game");
/** @type {Shelf<Entry>} */
export const myTournaments = new Shelf("tournament");

/** @returns {string} */
export const myName = () => read("projectl.name") ?? "";
/** @param {string} name */
export const keepName = (name) => write("projectl.name", name);

/** @param {string} id @param {"seats" | "linked"} source @param {number} seat @param {string} token */
export function keepSeat(id, source, seat, token) {
  myGames.keep(id, { [source]: { ...myGames.get(id)?.[source], [seat]: token } });
}

/** A link may be cut off or forged, so it never displaces what the server gave. @param {string} id @param {number} seat */
export function seatToken(id, seat) {
  const entry = myGames.get(id);
  return entry?.seats?.[seat] ?? entry?.linked?.[seat];
}

/** Any token that reads the game. @param {string} id */
export function readingToken(id) {
  const { owner, seats = {}, linked = {}, invite } = myGames.get(id) ?? {};
  return [owner, ...Object.values(seats), ...Object.values(linked), invite].find(Boolean);
}
