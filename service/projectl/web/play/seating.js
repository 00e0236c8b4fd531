/** Coming to a table and leaving it: inviting, joining, sharing, resigning and deleting. */

import { catalog } from "../api/catalog.js";
import { call } from "../api/http.js";
import { confirmed } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { copyable, linkTo, share, watchLink } from "../page/links.js";
import { keepName, keepSeat, myGames, myName } from "../page/memory.js";
import { input, tool } from "../page/widgets.js";
import { counted } from "../page/words.js";

/** @import { Sitting } from "./sitting.js" */

/** @param {Sitting} sitting */
export function waitingBanner(sitting) {
  const { game, held } = sitting;
  if (game.status !== "waiting") return null;
  const invite = myGames.get(game.id)?.invite;
  const welcome = Boolean(invite) || game.visibility === "public";
  const open = game.players.filter((player) => player.open).length;
  const nameBox = input(myName(), keepName, {
    "aria-label": "Your name",
    placeholder: "Your name",
    maxlength: catalog.limits.name_length,
  });
  return h(
    "div.banner",
    {},
    h("p", {}, h("strong", {}, `Waiting for ${counted(open, "player")}.`), !welcome && " Joining needs an invitation."),
    welcome &&
      !held.length &&
      h("form", { onsubmit: () => join(sitting, myName(), invite) }, nameBox, h("button.primary", {}, "Join the game")),
    welcome &&
      (held.length > 0 || myGames.get(game.id)?.owner) &&
      copyable("Invitation link", linkTo("game", game.id, { invite })),
    welcome &&
      held.length > 0 &&
      h("button.quiet", { onclick: () => join(sitting, "", invite) }, "Fill a seat at this screen"),
  );
}

/** @param {Sitting} sitting @param {string} name @param {string | undefined} token */
function join(sitting, name, token) {
  const body = { name: name.trim() || `Player ${sitting.game.players.findIndex((player) => player.open) + 1}` };
  return sitting.change(async () => {
    const joined = await call("post", "/v1/games/{game_id}/join", { path: sitting.feed.path, token, body });
    keepSeat(joined.game.id, "seats", joined.seat, joined.token);
    return joined;
  });
}

/** @param {Sitting} sitting */
export function tableTools(sitting) {
  const { game, seat } = sitting;
  const playing = seat !== undefined && game.status === "active" && !game.players[seat].out;
  return [
    playing && tool("flag", "Resign", () => resign(sitting, seat)),
    !playing && myGames.get(game.id)?.owner && tool("trash", "Delete", () => remove(game)),
    tool("replay", "Replay", () => (location.hash = linkTo("replay", game.id, { ply: game.result ? 0 : game.ply }))),
    tool("share", "Share", () => share(links(sitting))),
  ];
}

/** @param {Sitting} sitting @returns {[string, string][]} */
function links(sitting) {
  const { game, seat } = sitting;
  /** @type {[string, string]} */
  const watch = ["Link to watch", watchLink("game", game)];
  if (seat === undefined) return [watch];
  return [
    watch,
    ["Your seat on another device. Keep it secret", linkTo("game", game.id, { seat, token: sitting.tokenOf(seat) })],
  ];
}

/** @param {Sitting} sitting @param {number} seat */
async function resign(sitting, seat) {
  if (
    !(await confirmed(
      "Resign?",
      `${sitting.game.players[seat].name} leaves the game, and ranks below all who stay.`,
      "Resign",
    ))
  )
    return;
  sitting.skip();
  await sitting.show();
  await sitting.change(() => call("post", "/v1/games/{game_id}/resign", { ...sitting.as(seat), body: {} }));
}

/** @param {Game} game */
async function remove({ id }) {
  if (!(await confirmed("Delete this game?", "It goes for everyone, with its replay.", "Delete"))) return;
  await call("delete", "/v1/games/{game_id}", { path: { game_id: id }, token: myGames.get(id)?.owner });
  myGames.forget(id);
  location.hash = "#/";
}
