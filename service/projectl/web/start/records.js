/** Opening a record file, chosen or dropped anywhere on the page. */

import { catalog, loadCatalog } from "../api/catalog.js";
import { call } from "../api/http.js";
import { icon } from "../art/icons.js";
import { ask } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { run } from "../page/drawing.js";
import { linkTo } from "../page/links.js";
import { myGames } from "../page/memory.js";
import { gameTitle } from "../page/words.js";
import { recordsIn, summaryOf } from "./record-file.js";

const LISTED_AT_ONCE = 50;

export function dropZone() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => openFile(target.files?.[0]).finally(() => (target.value = ""));
  return h(
    "label.drop",
    {},
    icon("replay"),
    h("strong", {}, "Drop a record here, or choose a file"),
    h("small", {}, "One game or many: .json, .jsonl or .gz"),
    h("input.unseen", { type: "file", onchange }),
  );
}

export function acceptDroppedRecords() {
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      const file = event.dataTransfer.files[0];
      if (type === "drop") run(() => openFile(file));
    });
  }
}

/** @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  await loadCatalog();
  const records = await recordsIn(file);
  const body = records instanceof Blob ? records : await chooseRecord(records);
  if (!body) return;
  const most = catalog.limits.record_bytes;
  if (body.size > most) throw new Error(`This is larger than a record may be: ${most / 2 ** 20} MiB.`);
  const { game, owner_token } = await call("post", "/v1/records", { body });
  myGames.keep(game.id, { title: gameTitle(game), owner: owner_token, imported: true });
  location.hash = linkTo("replay", game.id, { ply: 0 });
}

/** @param {string[]} texts @returns {Promise<Blob | undefined>} */
function chooseRecord(texts) {
  const summaries = texts.slice(0, LISTED_AT_ONCE).map(summaryOf);
  const more = () => summaries.push(...texts.slice(summaries.length, summaries.length * 2).map(summaryOf));
  return ask(`This file holds ${texts.length} games`, (answer) => [
    summaries.map((summary, index) =>
      h("button.choice", { onclick: () => answer(new Blob([texts[index]])) }, `${index + 1}. ${summary}`),
    ),
    summaries.length < texts.length && h("button.quiet", { onclick: more }, "Show more"),
  ]);
}
