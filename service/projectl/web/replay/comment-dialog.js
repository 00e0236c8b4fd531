/** Writing a comment. What is typed is kept at once, so that closing the dialog loses nothing. */

import { catalog } from "../api/catalog.js";
import { actionText } from "../game/event-text.js";
import { currentMoves } from "../game/history.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { seatName } from "../ui/names.js";
import { savedComments } from "../ui/storage.js";
import { keepRecord } from "./annotated-record.js";
import { commentsOf, saveComment } from "./comments.js";

/** @import { GameSession } from "../game/session.js" */

/** @param {GameSession} session @param {number[]} plies The moves on screen. It begins with the first. */
export async function editComment(session, [ply, other]) {
  const { id, game } = session;
  const move = currentMoves(session.events)[ply - 1];
  if (!move) return;
  let text = commentsOf(session)[ply];
  /** @param {string} typed */
  const store = (typed) => saveComment(id, move, (text = typed));
  const choice = await openDialog(`Comment on move ${ply}`, (answer) => [
    h("p", {}, seatName(game, move.seat ?? 0), " ", actionText(move)),
    h("textarea", {
      value: text,
      rows: 3,
      maxlength: catalog.limits.comment_length,
      autofocus: true,
      dir: "auto",
      "aria-label": "Comment",
      oninput: (event) => store(event.target.value),
    }),
    savedComments.isUnsaved(id)
      ? h("small.problem", { role: "alert" }, "This browser cannot store comments. Use Download before you close it.")
      : h("small", {}, "Your comments stay in this browser. Download saves the record with them."),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer("done") }, "Done"),
      text && h("button", { onclick: () => (store(""), answer("done")) }, "Remove"),
      other > 0 && h("button.quiet", { onclick: () => answer("other") }, `Comment on move ${other}`),
    ),
  ]);
  await Promise.all([keepRecord(session), choice === "other" && editComment(session, [other, ply])]);
}
