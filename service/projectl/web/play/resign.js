import { api } from "../api/client.js";
import { confirmAction } from "../ui/dialog.js";
import { nameOf } from "../ui/format.js";
import { iconButton } from "../ui/widgets.js";

/** @import { PlaySession } from "./session.js" */

/** Only while the seat on screen is playing. @param {PlaySession} session */
export function resignButton(session) {
  const { game, seat } = session;
  const isPlaying = seat !== undefined && game.status === "active" && !game.players[seat].out;
  return isPlaying && iconButton("flag", "Resign", () => resign(session, seat));
}

/** @param {PlaySession} session @param {number} seat */
async function resign(session, seat) {
  const text = `${nameOf(session.game, seat)} leaves the game, and ranks below all who stay.${session.game.rated ? " This game is rated." : ""}`;
  if (!(await confirmAction("Resign?", text, "Resign"))) return;
  session.skip();
  await session.sync();
  await session.submit(() => api.resign(session.id, session.credentials(seat)));
}
