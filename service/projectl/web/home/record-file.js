/** Dividing a file into its records, which are JSON or in the text notation. */

import { scoreText } from "../ui/format.js";

const LARGEST_MIB = 200;
const GZIP = [0x1f, 0x8b];
const MARK = "projectl-record";
const IS_JSON = /^\s*(\{|\[\s*([[{\]]|$)|$)/;
const SEATS = /^\s*(?:seats|players)\s*:(.*)/im;
const OPENING = /^\s*(\[|(mode|difficulty|rules|version|decks|deal)\s*:)/i;
const NO_TURN = /^\s*($|#|(result|undrawn)\s*:)/i;

/** @typedef {{body: () => Blob, summary: () => string}} FileRecord Both are worked out only when needed. */

/** A single record stays the bytes that it was. @param {Blob} file @returns {Promise<FileRecord[]>} */
export async function recordsIn(file) {
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const plain = GZIP.every((byte, index) => start[index] === byte) ? await unzipped(file) : file;
  refuseIfLarge(plain.size);
  const bytes = new Uint8Array(await plain.arrayBuffer());
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  const isJson = IS_JSON.test(text.slice(0, 4096)) || text.slice(0, 64).includes("\0");
  const type = isJson ? "application/json" : "text/plain";
  const records = isJson ? splitJson(text) : splitNotation(text);
  return records.length > 1 ? records : [{ body: () => new Blob([bytes], { type }), summary: () => "" }];
}

/** @param {string} whole @returns {FileRecord[]} */
function splitJson(whole) {
  const texts = whole.split(/\n\uFEFF?(?=\{)/).filter((text) => text.trim());
  if (texts.filter((text) => text.includes(MARK)).length < 2) return [];
  return texts.map((text) => ({
    body: () => new Blob([text], { type: "application/json" }),
    summary: () => jsonSummary(text),
  }));
}

/** The next record begins with a header line after the turns, or with a second line of seats. @param {string} whole @returns {FileRecord[]} */
function splitNotation(whole) {
  const lines = whole.split("\n");
  const starts = [0];
  let [hasSeats, hasTurns] = [false, false];
  lines.forEach((line, index) => {
    const [isSeats, isOpening] = [SEATS.test(line), OPENING.test(line)];
    if (hasSeats && (isSeats || (isOpening && hasTurns))) {
      starts.push(index);
      hasSeats = hasTurns = false;
    }
    hasSeats ||= isSeats;
    hasTurns ||= hasSeats && !isSeats && !isOpening && !NO_TURN.test(line);
  });
  return starts.map((first, index) => {
    const text = () => lines.slice(first, starts[index + 1]).join("\n");
    const summary = () => [SEATS, /^\s*result\s*:(.*)/im].flatMap((field) => text().match(field)?.[1].trim() ?? []);
    return { body: () => new Blob([text()], { type: "text/plain" }), summary: () => summary().join(" · ") };
  });
}

/** A line for choosing among records. @param {string} text */
function jsonSummary(text) {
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

/** A record starts with an ASCII character, so a zero byte gives UTF-16 away even without a byte order mark. @param {Uint8Array} bytes */
function encodingOf([first, second]) {
  if (first === 0xfe || first === 0) return "utf-16be";
  return first === 0xff || second === 0 ? "utf-16le" : "utf-8";
}
