/** The links to the leaderboard and to the visitor's own profile. */

import { icon } from "../art/icons.js";
import { h } from "../ui/dom.js";
import { profileLink } from "../ui/links.js";
import { savedPlayer } from "../ui/storage.js";
import { iconButton } from "../ui/widgets.js";
import { askToSignUp } from "./account.js";

export function playerTools() {
  const player = savedPlayer();
  /** @param {Parameters<typeof icon>[0]} name @param {string} href @param {string} label @param {Child} text */
  const link = (name, href, label, text = label) =>
    h("a.button.tool", { href, title: label, "aria-label": label }, icon(name), h("span", {}, text));
  return [
    link("trophy", "#/leaderboard", "Leaderboard"),
    player
      ? link("person", profileLink(player.name), "Your profile", h("bdi", {}, player.name))
      : iconButton("person", "Become a player", askToSignUp),
  ];
}
