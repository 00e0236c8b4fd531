/** Saving a game as a record or as a picture. Everything is fetched, because a link cannot carry a token. */

import { api } from "../api/client.js";
import { openCopy } from "../home/record-import.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { saveFile } from "../ui/files.js";
import { annotatedRecord } from "./annotated-record.js";
import { hasOwnComments } from "./comments.js";

/** @import { GameSession } from "../game/session.js" */
/** @typedef {"svg" | "png" | "gif"} Format */

const PICTURE_TIMEOUT_SECONDS = 120;

/** @param {boolean | undefined} isPrivate */
export const copyNote = (isPrivate) =>
  `A copy is a new game on the server, which ${isPrivate ? "is private too" : "anyone with its link can see"}.`;

/** @param {string} id */
export const fileName = (id) => `projectl-${id.slice(0, 8)}`;

/** @param {GameSession} session @param {number[]} plies The moves on screen. */
export function offerDownloads(session, plies) {
  const name = fileName(session.id);
  const isAnnotated = hasOwnComments(session);
  const isPrivate = session.game.visibility === "private";
  let [busy, problem] = ["", ""];
  /** @param {string} label @param {() => Promise<unknown>} task */
  const choice = (label, task) => {
    const onclick = async () => {
      [busy, problem] = [label, ""];
      await task().catch((error) => (problem = errorText(error)));
      busy = "";
    };
    return h("button", { onclick, "aria-disabled": Boolean(busy) }, busy === label ? "Preparing…" : label);
  };
  /** @param {string} label @param {string} file @param {() => Promise<Blob>} content */
  const download = (label, file, content) => choice(label, async () => saveFile(file, await content()));
  /** @param {Format} format @param {number} [at] */
  const picture = (format, at) =>
    download(format.toUpperCase(), `${name}${at === undefined ? "" : `-move-${at}`}.${format}`, () =>
      pictureOf(session, format, at),
    );
  /** @param {string} title @param {Child[]} buttons */
  const group = (title, ...buttons) => h("div.download", {}, h("h3", {}, title), h("div.buttons", {}, buttons));
  return openDialog("Download", () => [
    group(
      isAnnotated ? "The record, with your comments" : "The record",
      download("JSON", `${name}.json`, () => annotatedRecord(session)),
      download("Text", `${name}.plg`, () => notationOf(session)),
    ),
    plies.map((ply) =>
      group(ply ? `A picture of move ${ply}` : "A picture of the deal", picture("svg", ply), picture("png", ply)),
    ),
    group("An animation of the game", picture("gif")),
    isAnnotated && [
      group(
        "A link to the game with your comments",
        choice("Open a copy", async () => openCopy(await annotatedRecord(session), isPrivate, plies[0])),
      ),
      h("small", {}, copyNote(isPrivate)),
    ],
    problem && h("p.problem", { role: "alert" }, problem),
  ]);
}

/** @param {GameSession} session */
async function notationOf(session) {
  const text = hasOwnComments(session)
    ? await api.convertRecord(await annotatedRecord(session), { format: "text" })
    : await api.getRecord(session.id, { token: session.token, format: "text" });
  return new Blob([text], { type: "text/plain" });
}

/** The server caches only a game's own pictures. @param {GameSession} session @param {Format} format @param {number} [ply] */
async function pictureOf(session, format, ply) {
  const options = { format, ply, timeoutSeconds: PICTURE_TIMEOUT_SECONDS };
  return hasOwnComments(session)
    ? api.drawRecord(await annotatedRecord(session), options)
    : api.getPicture(session.id, { ...options, token: session.token });
}
