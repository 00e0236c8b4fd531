/** The invitations, turns and requests that wait for the visitor. */

import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { inbox } from "../api/inbox.js";
import { expiryText } from "../game/timers.js";
import { gameSummary, listRow } from "../home/game-list.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { gameHeading } from "../ui/names.js";
import { savedPlayer } from "../ui/storage.js";
import { exclusively } from "../ui/widgets.js";
import { demands } from "./demands.js";

export function waitingPanel() {
  const rows = demands().map((each) => (each.label === "Invitation" ? invitationRow(each.game) : demandRow(each)));
  const props = { "aria-label": "Waiting for you", tabindex: -1 };
  return rows.length > 0 && h("section.panel.inbox", props, h("h2", {}, "Waiting for you"), h("ul.list", {}, rows));
}

/** @param {import("./demands.js").Demand} demand */
const demandRow = ({ game, label }) =>
  listRow(game.id, linkTo("game", game.id), gameHeading(game), gameSummary(game), h("span.chip.warm", {}, label));

/** @param {Game} game */
function invitationRow(game) {
  const link = linkTo("game", game.id);
  const accept = async () => {
    await api.joinGame(game.id, { token: savedPlayer()?.token }).finally(() => inbox.refreshAllWindows());
    location.hash = link;
  };
  const buttons = h(
    "div.buttons",
    {},
    h("button.primary", { onclick: () => exclusively(accept) }, "Accept"),
    h("button", { onclick: () => exclusively(() => decline(game.id)) }, "Decline"),
  );
  const note = [gameSummary(game, "Invitation"), game.expires_at && [".", expiryText(game)]];
  return listRow(`invitation ${game.id}`, link, gameHeading(game), note, null, buttons);
}

/** @param {string} id */
export async function decline(id) {
  try {
    await api.declineInvitation(id, { token: savedPlayer()?.token });
  } catch (error) {
    // It was withdrawn, or an earlier try, whose response was lost, has ended it.
    if (!hasCode(error, "not_found")) throw error;
  } finally {
    await inbox.refreshAllWindows();
  }
}
