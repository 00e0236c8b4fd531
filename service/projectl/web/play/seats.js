/** Coming to a table and leaving it: inviting, joining, sharing, resigning and deleting. */

import { catalog } from "../api/catalog.js";
import { request } from "../api/http.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { copyField, linkTo, share, watchLink } from "../ui/links.js";
import { saveName, saveSeat, savedGames, savedName } from "../ui/storage.js";
import { input, iconButton } from "../ui/widgets.js";
import { plural } from "../ui/format.js";

/** @import { GameSession } from "./session.js" */

/** @param {GameSession} session */
export function waitingBanner(session) {
  const { game, mySeats } = session;
  if (game.status !== "waiting") return null;
  const invite = savedGames.get(game.id)?.invite;
  const welcome = Boolean(invite) || game.visibility === "public";
  const open = game.players.filter((player) => player.open).length;
  const nameBox = input(savedName(), saveName, {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: catalog.limits.name_length,
  });
  return h(
    "div.banner",
    {},
    h("p", {}, h("strong", {}, `Waiting for ${plural(open, "player")}.`), !welcome && " Joining needs an invitation."),
    welcome &&
      !mySeats.length &&
      h(
        "form",
        { onsubmit: () => join(session, savedName(), invite) },
        nameBox,
        h("button.primary", {}, "Join the game"),
      ),
    welcome &&
      (mySeats.length > 0 || savedGames.get(game.id)?.owner) &&
      copyField("Invitation link", linkTo("game", game.id, { invite })),
    welcome &&
      mySeats.length > 0 &&
      h("button.quiet", { onclick: () => join(session, "", invite) }, "Fill a seat at this screen"),
  );
}

/** @param {GameSession} session @param {string} name @param {string | undefined} token */
function join(session, name, token) {
  const body = { name: name.trim() || `Player ${session.game.players.findIndex((player) => player.open) + 1}` };
  return session.submit(async () => {
    const joined = await request("post", "/v1/games/{game_id}/join", { path: session.feed.path, token, body });
    saveSeat(joined.game.id, "seats", joined.seat, joined.token);
    return joined;
  });
}

/** @param {GameSession} session */
export function gameTools(session) {
  const { game, seat } = session;
  const playing = seat !== undefined && game.status === "active" && !game.players[seat].out;
  return [
    playing && iconButton("flag", "Resign", () => resign(session, seat)),
    !playing && savedGames.get(game.id)?.owner && iconButton("trash", "Delete", () => remove(game)),
    iconButton(
      "replay",
      "Replay",
      () => (location.hash = linkTo("replay", game.id, { ply: game.result ? 0 : game.ply })),
    ),
    iconButton("share", "Share", () => share(links(session))),
  ];
}

/** @param {GameSession} session @returns {[string, string][]} */
function links(session) {
  const { game, seat } = session;
  /** @type {[string, string]} */
  const watch = ["Link to watch", watchLink("game", game)];
  if (seat === undefined) return [watch];
  return [
    watch,
    ["Your seat on another device. Keep it secret", linkTo("game", game.id, { seat, token: session.tokenOf(seat) })],
  ];
}

/** @param {GameSession} session @param {number} seat */
async function resign(session, seat) {
  if (
    !(await confirmAction(
      "Resign?",
      `${session.game.players[seat].name} leaves the game, and ranks below all who stay.`,
      "Resign",
    ))
  )
    return;
  session.skip();
  await session.sync();
  await session.submit(() => request("post", "/v1/games/{game_id}/resign", { ...session.credentials(seat), body: {} }));
}

/** @param {Game} game */
async function remove({ id }) {
  if (!(await confirmAction("Delete this game?", "It goes for everyone, with its replay.", "Delete"))) return;
  await request("delete", "/v1/games/{game_id}", { path: { game_id: id }, token: savedGames.get(id)?.owner });
  savedGames.remove(id);
  location.hash = "#/";
}
