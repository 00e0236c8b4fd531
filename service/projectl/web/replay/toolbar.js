/** The buttons at the top of a replay. */

import { shareMove } from "../game/sharing.js";
import { leagueLink } from "../game/status.js";
import { linkTo } from "../ui/links.js";
import { savedGames } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { forkGame } from "./fork.js";

/** @param {import("./playback.js").Playback} playback @param {() => unknown} download */
export function toolbar(playback, download) {
  const { session } = playback;
  // Nobody sits at an imported record's table, so playing on means a new game from its last move.
  const isOpenRecord = savedGames.get(session.game.id)?.imported && !session.game.result;
  return [
    leagueLink(session.game),
    isOpenRecord
      ? iconButton("fork", "Play on from the end", () => (playback.pause(), forkGame(session, session.game)))
      : iconButton("table", "To the table", () => (location.hash = linkTo("game", session.game.id))),
    iconButton("download", "Download", download),
    iconButton("share", "Share", () => (playback.pause(), shareMove(session, playback.game.ply))),
  ];
}
