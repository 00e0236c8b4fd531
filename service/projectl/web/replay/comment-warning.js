import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { hasWrittenComments } from "./comments.js";

/** For the text of a dialog that deletes or forgets a game. @param {string} id */
export const commentWarning = (id) =>
  hasWrittenComments(id) &&
  h(
    "span.note.comment-warning",
    {},
    h("strong", {}, "Your comments on this game will be lost. "),
    "To keep them, ",
    h("a", { href: linkTo("replay", id) }, "open the replay"),
    " and press Download first.",
  );
