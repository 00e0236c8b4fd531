/** Invitations and turns that wait for the signed-in player. */

import { api } from "../api/client.js";
import { inbox } from "../api/inbox.js";
import { expiryText } from "../game/timers.js";
import { gameSummary, listRow } from "../home/game-list.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { gameHeading } from "../ui/names.js";
import { savedPlayer } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";

export function waitingPanel() {
  const rows = [...inbox.invitations.map(invitationRow), ...inbox.turns.map(turnRow)];
  const props = { "aria-label": "Waiting for you", tabindex: -1 };
  return rows.length > 0 && h("section.panel.inbox", props, h("h2", {}, "Waiting for you"), h("ul.list", {}, rows));
}

/** @param {Game} game */
const turnRow = (game) =>
  listRow(game.id, linkTo("game", game.id), gameHeading(game), gameSummary(game), h("span.chip.warm", {}, "Your turn"));

/** @param {Game} game */
function invitationRow(game) {
  const link = linkTo("game", game.id);
  /** @param {"join" | "decline"} verb */
  const answer = (verb) =>
    exclusively(async () => {
      const method = verb === "join" ? "joinGame" : "declineInvitation";
      await api[method](game.id, { token: savedPlayer()?.token }).finally(() => inbox.refreshAllWindows());
      if (verb === "join") location.hash = link;
    });
  const buttons = h(
    "div.buttons",
    {},
    h("button.primary", { onclick: () => answer("join") }, "Accept"),
    h("button", { onclick: () => answer("decline") }, "Decline"),
  );
  const note = [gameSummary(game, "Invitation"), game.expires_at && [".", expiryText(game)]];
  return listRow(`invitation ${game.id}`, link, gameHeading(game), note, null, buttons);
}
