/** Opening a record file, chosen or dropped anywhere on the page. The server checks and referees the record. */

import { catalog, loadCatalog } from "../api/catalog.js";
import { request } from "../api/http.js";
import { icon } from "../art/icons.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { gameTitle, scoreText } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { run } from "../ui/render.js";
import { savedGames } from "../ui/storage.js";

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
  const body = records instanceof Blob ? records : await chooseRecord(records);
  if (!body) return;
  const most = catalog.limits.record_bytes;
  if (body.size > most) throw new Error(`This is larger than a record may be: ${most / 2 ** 20} MiB.`);
  const { game, owner_token } = await request("post", "/v1/records", { body });
  savedGames.save(game.id, { title: gameTitle(game), owner: owner_token, imported: true });
  location.hash = linkTo("replay", game.id, { ply: 0 });
}

/** @param {string[]} texts @returns {Promise<Blob | undefined>} */
function chooseRecord(texts) {
  const summaries = texts.slice(0, LISTED_AT_ONCE).map(summaryOf);
  const more = () => summaries.push(...texts.slice(summaries.length, summaries.length * 2).map(summaryOf));
  return openDialog(`This file holds ${texts.length} games`, (answer) => [
    summaries.map((summary, index) =>
      h("button.choice", { onclick: () => answer(new Blob([texts[index]])) }, `${index + 1}. ${summary}`),
    ),
    summaries.length < texts.length && h("button.quiet", { onclick: more }, "Show more"),
  ]);
}

const LARGEST_MIB = 200;
const GZIP = [0x1f, 0x8b];
const MARK = "projectl-record";

/** One record stays the bytes that it was; several become texts. @param {Blob} file @returns {Promise<Blob | string[]>} */
async function recordsIn(file) {
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const plain = GZIP.every((byte, index) => start[index] === byte) ? await unzipped(file) : file;
  refuseIfLarge(plain.size);
  const bytes = new Uint8Array(await plain.arrayBuffer());
  const texts = new TextDecoder(encodingOf(bytes)).decode(bytes).split(/\n\uFEFF?(?=\{)/);
  return texts.filter((text) => text.includes(MARK)).length > 1 ? texts.filter((text) => text.trim()) : plain;
}

/** A line for choosing among records. @param {string} text */
function summaryOf(text) {
  try {
    const { seats, result } = JSON.parse(text);
    const names = seats.map((/** @type {{name: string | null}} */ seat) => seat.name ?? "Open seat");
    if (!result) return `${names.join(" vs ")} · unfinished`;
    const winners = result.winners?.map((/** @type {number} */ seat) => names[seat]).join(" and ");
    const outcome = winners && `won by ${winners}${result.reason === "forfeit" ? " after a forfeit" : ""}`;
    return [names.join(" vs "), outcome, result.scores?.map(scoreText).join(" : ")].filter(Boolean).join(" · ");
  } catch {
    return "Not a whole record";
  }
}

/** @param {Blob} file */
async function unzipped(file) {
  const reader = file.stream().pipeThrough(new DecompressionStream("gzip")).getReader();
  const chunks = [];
  for (let size = 0; ;) {
    const { value } = await reader.read().catch(() => {
      throw new Error("The gzip file is cut off or damaged. Unpack it, and open what comes out.");
    });
    if (!value) return new Blob(chunks);
    refuseIfLarge((size += value.length));
    chunks.push(value);
  }
}

/** @param {number} size */
function refuseIfLarge(size) {
  if (size > LARGEST_MIB * 2 ** 20) throw new Error(`The file holds more than ${LARGEST_MIB} MiB. Split it first.`);
}

/** JSON starts with an ASCII character, so a zero byte gives UTF-16 away even without a byte order mark. @param {Uint8Array} bytes */
function encodingOf([first, second]) {
  if (first === 0xfe || first === 0) return "utf-16be";
  return first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}
