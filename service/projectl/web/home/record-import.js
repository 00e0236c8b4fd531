/** Opening a record file, chosen or dropped anywhere on the page. The server checks and referees the record. */

import { catalog, loadCatalog } from "../api/catalog.js";
import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { icon } from "../art/icons.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { gameTitle } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { goTo } from "../ui/notices.js";
import { run } from "../ui/render.js";
import { savedGames } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";
import { EXAMPLE, notationExample } from "./record-example.js";
import { RecordFile } from "./record-file.js";

const LISTED_AT_ONCE = 50;

export function dropZone() {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const file = target.files?.[0];
    target.value = ""; // So that the same file can be chosen again, once it has been corrected.
    return openFile(file);
  };
  const zone = h(
    "label.drop",
    {},
    icon("replay"),
    h("strong", {}, "Drop a record here, or choose a file"),
    h("small", {}, "One game or many: .json, .jsonl, .plg or .gz"),
    h("input.visually-hidden", { type: "file", onchange }),
  );
  const replayExample = () => exclusively(() => importRecord(new Blob([EXAMPLE])));
  return [zone, notationExample(h("button", { onclick: replayExample }, "Replay the example"))];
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

/** A failure stays on screen, since the person needs it while correcting the file. @param {File | undefined} file */
async function openFile(file) {
  if (!file) return;
  await importFile(file).catch((error) => {
    if (error instanceof TypeError) reportError(error);
    openDialog("This record did not open", (answer) => [
      h("p.problem", { role: "alert" }, h("bdi", {}, file.name), ": ", errorText(error)),
      notationExample(),
      h("div.buttons", {}, h("button.primary", { onclick: () => answer(undefined) }, "OK")),
    ]);
  });
}

/** @param {File} file */
async function importFile(file) {
  await loadCatalog();
  const opened = await RecordFile.open(file);
  const isOneOfMany = opened.records.length > 1 || opened.hasMore;
  const record = isOneOfMany ? await chooseRecord(opened) : opened.records[0];
  if (!record) return;
  await importRecord(new Blob([record.text]), record.line).catch((error) => {
    const text = errorText(error);
    const lacksPlace = isOneOfMany && hasCode(error, "invalid_record") && !/line \d/.test(text);
    throw lacksPlace ? new Error(`${text} The record begins at line ${record.line}.`) : error;
  });
}

/** @param {Blob} record @param {number} [first_line] Where it begins in its file. */
async function importRecord(record, first_line) {
  location.hash = linkTo("replay", await createGame(record, { first_line }), { ply: 0 });
}

/** @param {Blob} record Of a game on this server. @param {boolean | undefined} isPrivate */
export async function openCopy(record, isPrivate, ply = 0) {
  const id = await createGame(record, { visibility: isPrivate ? "private" : "unlisted" });
  goTo(linkTo("replay", id, { ply }), "This is the copy. Share gives a link to it.");
}

/** Gives its id. @param {Blob} record @param {Parameters<typeof api.importRecord>[1]} options */
async function createGame(record, options) {
  const most = catalog.limits.record_bytes;
  if (record.size > most) throw new Error(`This is larger than a record may be: ${most / 2 ** 20} MiB.`);
  const { game, owner_token } = await api.importRecord(record, options);
  savedGames.save(game.id, { title: gameTitle(game), owner: owner_token, imported: true });
  return game.id;
}

/** @param {RecordFile} file @returns {Promise<ListedRecord | undefined>} */
function chooseRecord(file) {
  const { records } = file;
  let [shown, problem] = [LISTED_AT_ONCE, ""];
  const more = async () => {
    problem = "";
    if (shown >= records.length) await file.readMore().catch((error) => (problem = errorText(error)));
    shown = Math.min(shown * 2, records.length);
  };
  const count = file.hasMore ? "many" : records.length;
  return openDialog(`This file holds ${count} games`, (answer) => [
    records
      .slice(0, shown)
      .map((record, index) =>
        h("button.choice", { onclick: () => answer(record) }, `${index + 1}. ${summary(record)}`),
      ),
    problem && h("p.problem", { role: "alert" }, problem),
    (shown < records.length || file.hasMore) && h("button.quiet", { onclick: () => exclusively(more) }, "Show more"),
  ]);
}

/** @param {ListedRecord} record */
function summary({ seats, result, line }) {
  if (!seats.length) return `Not a whole record, at line ${line}`;
  return `${seats.map((name) => name ?? "Open seat").join(" vs ")} · ${result ?? "unfinished"}`;
}
