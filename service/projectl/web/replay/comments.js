/** The comments on a game's moves: those of its record, and those written here, which stay in this browser. */

import { catalog } from "../api/catalog.js";
import { currentMoves } from "../game/history.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { cardIdsField } from "../ui/help.js";
import { savedComments } from "../ui/storage.js";

/** @import { GameSession } from "../game/session.js" */
/** @import { Playback } from "./playback.js" */

// A record's comment may hold a tab or a line break, but no other control character.
const NOT_IN_A_COMMENT = /(?![\t\n])[\p{Cc}\p{Cs}]/gu;

/** By ply, from 1. They are stored by the version of the move's event, so an undo takes them along. @param {GameSession} session */
export function commentsOf({ game, events }) {
  const written = savedComments.get(game.id)?.byVersion ?? {};
  return ["", ...currentMoves(events).map(({ version, comment }) => written[version] ?? comment ?? "")];
}

/** Whether they differ from what the server has. @param {GameSession} session */
export function hasOwnComments(session) {
  const comments = commentsOf(session);
  return currentMoves(session.events).some(({ comment = "" }, index) => comment !== comments[index + 1]);
}

/** What is typed is kept at once, so that closing the dialog loses nothing. @param {Playback} playback */
export function editComment(playback) {
  playback.pause();
  const { session, ply } = playback;
  const move = currentMoves(session.events)[ply - 1];
  if (!move) return undefined;
  let text = commentsOf(session)[ply];
  /** @param {string} typed */
  const store = (typed) => {
    text = typed;
    const comment = typed.replace(NOT_IN_A_COMMENT, "").trim();
    const byVersion = { ...savedComments.get(session.game.id)?.byVersion, [move.version]: comment };
    savedComments.save(session.game.id, { byVersion });
  };
  return openDialog(`Comment on move ${ply}`, (answer) => [
    h("textarea", {
      value: text,
      rows: 5,
      maxlength: catalog.limits.comment_length,
      autofocus: true,
      "aria-label": "Comment",
      oninput: (event) => store(event.target.value),
    }),
    h("small", {}, "Your comments stay in this browser. Download saves the record with them."),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer(true) }, "Done"),
      text && h("button", { onclick: () => (store(""), answer(true)) }, "Remove"),
    ),
  ]);
}

/** The comment on the move on screen. @param {Playback} playback */
export function commentNote({ session, game }) {
  const text = commentsOf(session)[game.ply];
  return text && h("blockquote.note.comment", { dir: "auto", "aria-label": "Comment on this move", tabindex: 0 }, text);
}

/** The tags, and a way to each comment. @param {Playback} playback */
export function notesTab(playback) {
  const { session, game } = playback;
  const tags = Object.entries(session.game.tags).map(([name, value]) => [
    h("dt", { dir: "auto" }, name),
    h("dd", { dir: "auto" }, value),
  ]);
  const jumps = commentsOf(session).flatMap((text, ply) => {
    const props = { "aria-current": ply === game.ply, onclick: () => playback.seek(ply) };
    return text ? h("li", {}, h("button", props, h("small", {}, `Move ${ply}`), h("bdi", {}, text))) : [];
  });
  return [
    tags.length > 0 && h("dl.facts.tags", { "aria-label": "Tags" }, tags),
    jumps.length ? h("ol.jumps", {}, jumps) : h("p.muted", {}, "No move has a comment. Go to one, and press Comment."),
    cardIdsField(),
  ];
}
