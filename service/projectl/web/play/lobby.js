/** A game that waits for players: inviting, joining, leaving, and freeing a seat. */

import { catalog } from "../api/catalog.js";
import { request } from "../api/http.js";
import { withStoredKey } from "../api/idempotency.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { duration, nameOf, plural } from "../ui/format.js";
import { copyField, linkTo } from "../ui/links.js";
import { pendingRequests, removeSeat, savedGames, savedName, saveName, saveSeat } from "../ui/storage.js";
import { input } from "../ui/widgets.js";

/** @import { GameSession } from "./session.js" */

/** @param {Game} game */
const joinId = ({ id }) => `join.${id}`;

/** @param {GameSession} session */
export function lobbyBanner(session) {
  const { game, mySeats } = session;
  if (pendingRequests.get(joinId(game))) return h("p.banner", { role: "status" }, "Taking your seat…");
  if (game.status !== "waiting") return null;
  const { invite, owner } = savedGames.get(game.id) ?? {};
  const open = game.players.filter((player) => player.open);
  const free = open.find((player) => !player.reserved);
  const mayJoin = free && (invite || game.visibility === "public");
  const how = !free
    ? " Every seat is kept for someone who has been asked."
    : !mayJoin && " Joining needs an invitation.";
  const nameBox = input(savedName(), saveName, {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: catalog.limits.name_length,
  });
  /** @param {string} name */
  const joinAs = (name) => join(session, { name: name.trim() || `Player ${(free?.seat ?? 0) + 1}` });
  return h(
    "div.banner",
    {},
    h("p", {}, h("strong", {}, `Waiting for ${plural(open.length, "player")}.`), how, " ", clockText(game)),
    mayJoin && [
      !mySeats.length &&
        h("form", { onsubmit: () => joinAs(savedName()) }, nameBox, h("button.primary", {}, "Join the game")),
      (mySeats.length > 0 || owner) && copyField("Invitation link", linkTo("game", game.id, { invite })),
      mySeats.length > 0 && h("button.quiet", { onclick: () => joinAs("") }, "Fill a seat at this screen"),
    ],
  );
}

/** @param {Game} game */
function clockText({ turn_seconds }) {
  if (!turn_seconds) return "There is no clock.";
  return `The clock gives ${duration(turn_seconds)} a turn and starts when the last seat is taken. Running out of time counts as resigning.`;
}

/** @param {GameSession} session @param {Join} body */
function join(session, body, background = false) {
  const { game, feed } = session;
  const parts = { path: feed.path, token: savedGames.get(game.id)?.invite, body, background };
  return session.submit(() =>
    withStoredKey(joinId(game), body, async (headers) => {
      const joined = await request("post", "/v1/games/{game_id}/join", { ...parts, headers });
      saveSeat(game.id, "seats", joined.seat, joined.token);
      return joined;
    }),
  );
}

/** Repeats a join whose response never came, since it may have taken the seat. @param {GameSession} session */
export function resumeJoin(session) {
  const pending = pendingRequests.get(joinId(session.game));
  return pending && join(session, /** @type {Join} */ (pending.body), true);
}

/** @param {GameSession} session @param {number} seat */
export async function leave(session, seat) {
  if (!(await confirmAction("Leave the game?", "Your seat becomes open for someone else.", "Leave"))) return;
  await freeSeat(session, seat, session.tokenOf(seat));
}

/** The owner can free a seat that someone else has taken. @param {GameSession} session @param {Player} player */
export function freeSeatButton(session, player) {
  const { game, feed } = session;
  const owner = savedGames.get(game.id)?.owner;
  if (!owner || feed.gone || game.status !== "waiting" || (player.open && !player.reserved)) return null;
  const onclick = async () => {
    const text = player.open
      ? "Anyone with the invitation can then take it."
      : `${nameOf(player)} loses the seat, and it becomes open again.`;
    if (await confirmAction("Free this seat?", text, "Free the seat")) await freeSeat(session, player.seat, owner);
  };
  return h("button.chip", { onclick }, "Free this seat");
}

/** @param {GameSession} session @param {number} seat @param {string | undefined} token */
function freeSeat(session, seat, token) {
  return session.submit(async () => {
    await request("post", "/v1/games/{game_id}/leave", { path: session.feed.path, token, body: { seat } });
    removeSeat(session.game.id, seat);
  });
}
