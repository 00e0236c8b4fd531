/** A game's comments and tags, as the replay shows them. */

import { h } from "../ui/dom.js";
import { cardIdsField } from "../ui/help.js";
import { commentsOf } from "./comments.js";

/** @import { GameSession } from "../game/session.js" */
/** @import { Playback } from "./playback.js" */

/** @param {GameSession} session @param {number[]} plies The moves on screen. Where there are two, each is named. */
export function commentNote(session, plies) {
  const comments = commentsOf(session);
  const lines = plies
    .filter((ply) => comments[ply])
    .map((ply) => h("p", { dir: "auto" }, plies.length > 1 && h("small", {}, `Move ${ply} `), comments[ply]));
  return lines.length > 0 && h("blockquote.note.comment", { "aria-label": "Comment on this move", tabindex: 0 }, lines);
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
