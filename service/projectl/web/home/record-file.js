/** A file of records, which the server divides. One that is too large for a request goes in parts. */

import { catalog } from "../api/catalog.js";
import { api } from "../api/client.js";

const LARGEST_MIB = 200;
const GZIP = [0x1f, 0x8b];
const [LF, CR] = [0x0a, 0x0d];

export class RecordFile {
  /** @type {ListedRecord[]} Those read so far. */
  records = [];
  hasMore = true;
  /** What has not been read, and the number of its first line. */
  #rest;
  #line = 1;

  /** Reads the first part. @param {Blob} file */
  static async open(file) {
    const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
    const plain = GZIP.every((byte, index) => start[index] === byte) ? await unzipped(file) : file;
    refuseIfLarge(plain.size);
    const opened = new RecordFile(withoutUtf16(new Uint8Array(await plain.arrayBuffer())));
    await opened.readMore();
    return opened;
  }

  /** @param {Uint8Array<ArrayBuffer>} bytes */
  constructor(bytes) {
    this.#rest = bytes;
  }

  async readMore() {
    const most = catalog.limits.record_bytes;
    const [rest, first_line] = [this.#rest, this.#line];
    const { records, next_line } = await api.splitRecords(new Blob([rest.subarray(0, most)]), { first_line });
    // The last record of a part may be cut off, so the next part starts with it.
    const next = next_line ?? (rest.length > most ? records.pop()?.line : undefined);
    if (!records.length)
      throw new Error(`The record at line ${next} is larger than one may be: ${most / 2 ** 20} MiB.`);
    this.records.push(...records);
    this.hasMore = next !== undefined;
    if (next) [this.#rest, this.#line] = [afterLines(rest, next - first_line), next];
  }
}

/** @param {Uint8Array<ArrayBuffer>} bytes @param {number} count */
function afterLines(bytes, count) {
  let at = 0;
  for (; count > 0 && at < bytes.length; at++) {
    if (bytes[at] === LF || (bytes[at] === CR && bytes[at + 1] !== LF)) count--;
  }
  return bytes.subarray(at);
}

/**
 * Lines are counted in bytes, so UTF-16 becomes UTF-8. The server reads any other encoding. A record starts with an
 * ASCII character, so a zero byte gives UTF-16 away even without a byte order mark.
 * @param {Uint8Array<ArrayBuffer>} bytes
 */
function withoutUtf16(bytes) {
  const [first, second, third, fourth] = bytes;
  const isUtf32 = (first === 0 && second === 0) || (third === 0 && fourth === 0);
  const order = first === 0xfe || first === 0 ? "be" : first === 0xff || second === 0 ? "le" : "";
  return order && !isUtf32 ? new TextEncoder().encode(new TextDecoder(`utf-16${order}`).decode(bytes)) : bytes;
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
