/** The links to the leaderboard and to the visitor's own profile. */

import { h } from "../ui/dom.js";
import { profileLink } from "../ui/links.js";
import { savedPlayer } from "../ui/storage.js";
import { iconButton, toolLink } from "../ui/widgets.js";
import { askToSignUp } from "./sign-up.js";

export function playerTools() {
  const player = savedPlayer();
  return [
    toolLink("trophy", "#/leaderboard", "Leaderboard"),
    player
      ? toolLink("person", profileLink(player.name), `Your profile: ${player.name}`, h("bdi", {}, player.name))
      : iconButton("person", "Become a player", askToSignUp),
  ];
}
