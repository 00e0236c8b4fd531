/** Opening a record file, chosen or dropped anywhere on the page. The server checks and referees the record. */

import { catalog, loadCatalog } from "../api/catalog.js";
import { api } from "../api/client.js";
import { icon } from "../art/icons.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { run } from "../ui/render.js";
import { savedGames } from "../ui/storage.js";
import { recordsIn } from "./record-file.js";

/** @import { FileRecord } from "./record-file.js" */

const LISTED_AT_ONCE = 50;

export function dropZone() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => openFile(target.files?.[0]).finally(() => (target.value = ""));
  return h(
    "label.drop",
    {},
    icon("replay"),
    h("strong", {}, "Drop a record here, or choose a file"),
    h("small", {}, "One game or many: .json, .jsonl, .plg or .gz"),
    h("input.visually-hidden", { type: "file", onchange }),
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
  const record = records.length > 1 ? await chooseRecord(records) : records[0];
  if (record) await importRecord(record.body());
}

/** Makes an unlisted game of a record, and opens its replay. @param {Blob} body */
export async function importRecord(body) {
  const most = catalog.limits.record_bytes;
  if (body.size > most) throw new Error(`This is larger than a record may be: ${most / 2 ** 20} MiB.`);
  const { game, owner_token } = await api.importRecord(body);
  savedGames.save(game.id, { title: gameTitle(game), owner: owner_token, imported: true });
  location.hash = linkTo("replay", game.id, { ply: 0 });
}

/** @param {FileRecord[]} records @returns {Promise<FileRecord | undefined>} */
function chooseRecord(records) {
  /** @type {string[]} */
  const summaries = [];
  const more = () => {
    const next = records.slice(summaries.length, summaries.length * 2 || LISTED_AT_ONCE);
    summaries.push(...next.map((record) => record.summary()));
  };
  more();
  return openDialog(`This file holds ${records.length} games`, (answer) => [
    summaries.map((summary, index) =>
      h("button.choice", { onclick: () => answer(records[index]) }, `${index + 1}. ${summary}`),
    ),
    summaries.length < records.length && h("button.quiet", { onclick: more }, "Show more"),
  ]);
}
