/** Cuts a file into its records. Reading and refereeing them is left to the server. */

const LARGEST_MIB = 200;
const GZIP = [0x1f, 0x8b];
const MARK = "projectl-record";

/** One record stays the bytes that it was; several become texts. @param {Blob} file @returns {Promise<Blob | string[]>} */
export async function recordsIn(file) {
  const start = new Uint8Array(await file.slice(0, 2).arrayBuffer());
  const plain = GZIP.every((byte, index) => start[index] === byte) ? await unzipped(file) : file;
  refuseIfLarge(plain.size);
  const bytes = new Uint8Array(await plain.arrayBuffer());
  const texts = new TextDecoder(encodingOf(bytes)).decode(bytes).split(/\n\uFEFF?(?=\{)/);
  return texts.filter((text) => text.includes(MARK)).length > 1 ? texts.filter((text) => text.trim()) : plain;
}

/** A line for choosing among records. @param {string} text */
export function summaryOf(text) {
  try {
    const { seats, result } = JSON.parse(text);
    return `${seats.map((/** @type {{name: string}} */ seat) => seat.name).join(" vs ")} · ${result?.scores.join(" : ") ?? "unfinished"}`;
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
