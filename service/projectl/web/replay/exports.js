/** Taking a game elsewhere: into a file, or into a new game that plays on from a ply. */

import { catalog } from "../api/catalog.js";
import { call } from "../api/http.js";
import { ask } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { myName } from "../page/memory.js";
import { sitDown } from "../start/creating.js";
import { seatChoices, seatRows } from "../start/seats.js";

/** @import { Feed } from "../api/feed.js" */

/** @param {Feed} feed */
const recordOf = ({ path, token }) => call("get", "/v1/games/{game_id}/record", { path, token });

/** @param {Feed} feed */
export async function download(feed) {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([JSON.stringify(await recordOf(feed)), "\n"], { type: "application/json" }));
  link.download = `projectl-${feed.game.id.slice(0, 8)}.json`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** @param {Feed} feed @param {Game} position */
export async function playOn(feed, { ply, to_act }) {
  // The record still names the bots of an imported game.
  const seats = (await recordOf(feed)).seats.map(({ name, bot }) =>
    bot && catalog.bots.some((each) => each.name === bot)
      ? { kind: bot, name: myName() }
      : { kind: "here", name: name ?? "" },
  );
  if (seats.every(({ kind }) => kind !== "here")) seats[to_act[0] ?? 0].kind = "here";
  const agreed = await ask(`Play on from move ${ply}`, (answer) =>
    h(
      "form.stack",
      { onsubmit: () => answer(true) },
      h("p.muted", {}, "This starts a new game. The old one stays as it is."),
      seatRows(seats),
      h("div.buttons", {}, h("button.primary", {}, "Start")),
    ),
  );
  if (!agreed) return;
  const parts = { path: feed.path, token: feed.token };
  sitDown(
    await call("post", "/v1/games/{game_id}/fork", {
      ...parts,
      body: { ply, seats: seatChoices(seats), undo: "consent", turn_seconds: null },
    }),
  );
}
