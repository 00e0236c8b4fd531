/** Server-Sent Events, read with fetch: EventSource cannot send the token of a private game. */

import { send } from "./http.js";

// The server sends a heartbeat every 15 seconds.
const LONGEST_SILENCE_MS = 40_000;

/**
 * Reads one connection to its end. `receive` also gets an empty list for each sign of life.
 * @param {{id: string, token?: string, after: number}} from
 * @param {AbortController} connection
 * @param {(events: GameEvent[]) => void} receive
 */
export async function readStream({ id, token, after }, connection, receive) {
  const watch = () => setTimeout(() => connection.abort(), LONGEST_SILENCE_MS);
  let watchdog = watch();
  try {
    const parts = { path: { game_id: id }, query: { after }, token, signal: connection.signal };
    const response = await send("get", "/v1/games/{game_id}/stream", parts);
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      clearTimeout(watchdog);
      watchdog = watch();
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      receive(lines.filter((line) => line.startsWith("data:")).map((line) => JSON.parse(line.slice("data:".length))));
    }
  } finally {
    clearTimeout(watchdog);
  }
}
