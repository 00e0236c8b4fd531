/** Responses that are read a line at a time: Server-Sent Events and downloads. */

import { ConnectionFailed } from "./failures.js";
import { parse } from "./requests.js";
import { Backoff, sleep } from "./waiting.js";

/** @import { Deadline } from "./waiting.js" */

/** The connection failed after the answer had begun. */
export class BrokenOff extends ConnectionFailed {}

/**
 * @param {ReadableStream<Uint8Array>} body @param {Deadline} deadline That of its request.
 * @param {number} timeoutSeconds The longest silence.
 */
export async function* linesOf(body, deadline, timeoutSeconds) {
  const [reader, decoder] = [body.getReader(), new TextDecoder()];
  for (let rest = "", isOver = false; !isOver;) {
    deadline.set(timeoutSeconds);
    const chunk = await reader.read();
    deadline.set(Infinity); // The caller may take its time.
    const lines = decoder.decode(chunk.value, { stream: !(isOver = chunk.done) }).split("\n");
    lines[0] = rest + lines[0];
    rest = isOver ? "" : (lines.pop() ?? "");
    yield* lines.map((line) => line.replace(/\r$/, ""));
  }
}

/** The data of each Server-Sent Event. @param {AsyncIterable<string>} lines */
export async function* messagesOf(lines) {
  let data = [];
  for await (const line of lines) {
    if (line.startsWith("data:")) data.push(line.slice("data:".length));
    else if (data.length && !line) {
      yield parse(data.join("\n"));
      data = [];
    }
  }
}

/**
 * A download that breaks off starts again, and skips the lines already given. They are known by their content, because
 * a running tournament adds lines between older ones.
 * @param {() => AsyncIterable<string>} open @param {{retrySeconds: number, signal?: AbortSignal}} options
 */
export async function* documentsOf(open, { retrySeconds, signal }) {
  /** @type {Map<number, number>} */
  const given = new Map();
  for (let backoff = new Backoff(retrySeconds); ;) {
    const toSkip = new Map(given);
    try {
      for await (const line of open()) {
        const digest = digestOf(line);
        if (toSkip.get(digest)) toSkip.set(digest, Number(toSkip.get(digest)) - 1);
        else if (line) {
          given.set(digest, (given.get(digest) ?? 0) + 1);
          yield parse(line);
          backoff = new Backoff(retrySeconds);
        }
      }
      return;
    } catch (error) {
      if (!(error instanceof BrokenOff)) throw error;
      await sleep(backoff.pauseAfter(error), signal);
    }
  }
}

/** Of 53 bits, so that a long download need not be kept. @param {string} text */
function digestOf(text) {
  let [low, high] = [0, 0];
  for (let index = 0; index < text.length; index++) {
    low = Math.imul(low ^ text.charCodeAt(index), 16777619);
    high = Math.imul((high ^ low) + (low >>> 15), 2654435761);
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}
