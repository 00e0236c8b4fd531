/** What is left of a game that is deleted or out of reach: the comments written here, and the record that was kept with them. */

import { openCopy } from "../home/record-import.js";
import { h } from "../ui/dom.js";
import { saveFile } from "../ui/files.js";
import { savedRecords } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";
import { withComments } from "./annotated-record.js";
import { writtenComments } from "./comments.js";
import { copyNote, fileName } from "./downloads.js";

/** @param {string} id @param {boolean} isDeleted Or else it is private. @returns {Page} */
export function lostGamePage(id, isDeleted) {
  const copy = savedRecords.get(id);
  const comments = Object.entries(writtenComments(id)).map(([version, text]) => {
    const ply = (copy?.versions.indexOf(Number(version)) ?? -1) + 1;
    return text && h("p.note.comment", { dir: "auto" }, ply > 0 && h("small", {}, `Move ${ply} `), text);
  });
  const ways = copy && [
    h("button.primary", { onclick: () => saveFile(`${fileName(id)}.json`, withComments(id, copy)) }, "Download"),
    h("button", { onclick: () => exclusively(() => openCopy(withComments(id, copy), copy.isPrivate)) }, "Open a copy"),
  ];
  const title = isDeleted ? "This game has been deleted" : "You no longer have access to this private game";
  const body = h(
    "section.panel.narrow",
    {},
    h("h1", {}, title),
    h("p", {}, copy ? "This browser has kept its record, with your comments." : "This browser has kept your comments."),
    h("div.buttons", {}, ways, h("a.button", { href: "#/" }, "Back to the start")),
    copy && h("small", {}, copyNote(copy.isPrivate)),
    comments,
  );
  return { title, body };
}
