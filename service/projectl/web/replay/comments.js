/**
 * The comments on a game's moves: those of its record, and those written here, which stay in this browser. These are
 * stored by the version of the move's event, so an undo takes them along. An empty one hides the record's.
 */

import { currentMoves } from "../game/history.js";
import { savedComments } from "../ui/storage.js";

/** @import { GameSession } from "../game/session.js" */

// A record's comment may hold a tab or a line break, but no other control character.
const NOT_IN_A_COMMENT = /(?![\t\n])[\p{Cc}\p{Cs}]/gu;

/** By version. @param {string} id */
export const writtenComments = (id) => savedComments.get(id)?.byVersion ?? {};

/** @param {string} id */
export const hasWrittenComments = (id) => Object.values(writtenComments(id)).some(Boolean);

/** By ply, from 1. @param {GameSession} session */
export function commentsOf({ id, events }) {
  const written = writtenComments(id);
  return ["", ...currentMoves(events).map(({ version, comment }) => written[version] ?? comment ?? "")];
}

/** Whether they differ from what the server has. @param {GameSession} session @param {number} [lastPly] */
export function hasOwnComments(session, lastPly) {
  const comments = commentsOf(session);
  const moves = currentMoves(session.events).slice(0, lastPly);
  return moves.some(({ comment = "" }, index) => comment !== comments[index + 1]);
}

/** @param {string} id @param {GameEvent} move @param {string} typed */
export function saveComment(id, move, typed) {
  const comment = typed.replace(NOT_IN_A_COMMENT, "").trim();
  savedComments.save(id, { byVersion: { ...writtenComments(id), [move.version]: comment } });
}

/** The server copies only the record's comments to a fork. @param {GameSession} source @param {Game} fork As created. */
export function copyComments(source, fork) {
  const written = writtenComments(source.id);
  // The moves that a fork keeps are its latest events.
  const firstVersion = fork.version - fork.ply + 1;
  const copied = currentMoves(source.events)
    .slice(0, fork.ply)
    .flatMap(({ version }, index) => (version in written ? [[firstVersion + index, written[version]]] : []));
  if (copied.length) savedComments.save(fork.id, { byVersion: Object.fromEntries(copied) });
}
