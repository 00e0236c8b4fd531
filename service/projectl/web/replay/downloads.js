/** Saving a game as a record or as a picture. Everything is fetched, because a link cannot carry a token. */

import { api } from "../api/client.js";
import { importRecord } from "../home/record-import.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { saveFile } from "../ui/files.js";
import { commentsOf, hasOwnComments } from "./comments.js";

/** @import { GameSession } from "../game/session.js" */

const PICTURE_TIMEOUT_SECONDS = 120;

/** @param {GameSession} session @param {number} ply */
export function offerDownloads(session, ply) {
  const name = `projectl-${session.game.id.slice(0, 8)}`;
  const isAnnotated = hasOwnComments(session);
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
  /** @param {"svg" | "png" | "gif"} format @param {number} [at] */
  const picture = (format, at) =>
    download(format.toUpperCase(), `${name}${at === undefined ? "" : `-move-${at}`}.${format}`, () =>
      api.getPicture(session.id, { token: session.token, format, ply: at, timeoutSeconds: PICTURE_TIMEOUT_SECONDS }),
    );
  /** @param {string} title @param {Child[]} buttons */
  const group = (title, ...buttons) => h("div.download", {}, h("h3", {}, title), h("div.buttons", {}, buttons));
  return openDialog("Download", () => [
    group(
      isAnnotated ? "The record, with your comments" : "The record",
      download("JSON", `${name}.json`, () => jsonRecord(session)),
      download("Text", `${name}.plg`, () => textRecord(session)),
    ),
    group(`A picture of move ${ply}`, picture("svg", ply), picture("png", ply)),
    group("An animation of the game", picture("gif")),
    isAnnotated &&
      group(
        "A link to the game with your comments",
        choice("Open a copy", async () => importRecord(await jsonRecord(session))),
      ),
    problem && h("p.problem", { role: "alert" }, problem),
  ]);
}

/** @param {GameSession} session */
async function jsonRecord(session) {
  const record = await api.getRecord(session.id, { token: session.token });
  const comments = commentsOf(session);
  const actions = record.actions.map((move, index) => ({ ...move, comment: comments[index + 1] || undefined }));
  return new Blob([JSON.stringify({ ...record, actions }), "\n"], { type: "application/json" });
}

/** Only the server writes the notation, so comments made here pass through a copy of the game. @param {GameSession} session */
async function textRecord(session) {
  /** @param {{id: string, token?: string}} game */
  const textOf = async ({ id, token }) =>
    new Blob([await api.getRecord(id, { token, format: "text" })], { type: "text/plain" });
  if (!hasOwnComments(session)) return textOf(session);
  const { game, owner_token: token } = await api.importRecord(await jsonRecord(session));
  return textOf({ id: game.id, token }).finally(() => api.deleteGame(game.id, { token }).catch(() => undefined));
}
