/** A game's record with the comments written here. A copy is kept beside them, since others can delete the game. */

import { api, background } from "../api/client.js";
import { ignoreFailure } from "../api/failures.js";
import { currentMoves } from "../game/history.js";
import { gameTitle } from "../ui/format.js";
import { savedRecords } from "../ui/storage.js";
import { hasWrittenComments, writtenComments } from "./comments.js";

/** @import { GameSession } from "../game/session.js" */
/** @import { RecordCopy } from "../ui/storage.js" */

// The browser's storage is small, and also holds the tokens. A game of two has about 10,000 characters.
const MOST_KEPT = 20;
const LONGEST_KEPT = 50_000;

/** @param {GameSession} session */
export const annotatedRecord = async (session) => withComments(session.id, await fetchCopy(session, api));

/** @param {string} id @param {RecordCopy} copy */
export function withComments(id, { record, versions }) {
  const written = writtenComments(id);
  const actions = record.actions.map((move, index) => ({
    ...move,
    comment: (written[versions[index]] ?? move.comment) || undefined,
  }));
  return new Blob([JSON.stringify({ ...record, actions }), "\n"], { type: "application/json" });
}

/** @param {GameSession} session */
export async function keepRecord(session) {
  if (!hasWrittenComments(session.id)) return savedRecords.remove(session.id);
  const copy = await fetchCopy(session, background).catch(ignoreFailure);
  if (!copy || JSON.stringify(copy).length > LONGEST_KEPT) return;
  savedRecords.save(session.id, { title: gameTitle(session.game), ...copy });
  for (const { id } of savedRecords.all().slice(MOST_KEPT)) savedRecords.remove(id);
}

/** @param {GameSession} session @param {typeof api} client @returns {Promise<RecordCopy>} */
async function fetchCopy(session, client) {
  const record = await client.getRecord(session.id, { token: session.token });
  const moves = currentMoves(session.events);
  // An undo that the page has not yet heard of may have put another action in a move's place.
  const versions = record.actions.map(({ action }, index) =>
    JSON.stringify(action) === JSON.stringify(moves[index]?.action) ? moves[index].version : 0,
  );
  return { record, versions, isPrivate: session.game.visibility === "private" };
}
