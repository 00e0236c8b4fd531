/** Players in a list, each with the rating and a Challenge button. */

import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { profileLink } from "../ui/links.js";
import { savedPlayer } from "../ui/storage.js";
import { playerName } from "../ui/widgets.js";
import { challengeButton } from "./challenge.js";

/** @param {Pick<PlayerProfile, "rating" | "provisional">} player */
export const ratingText = ({ rating, provisional }) => `${Math.round(rating)}${provisional ? "?" : ""}`;

/** @param {PlayerProfile} player */
export const kindText = ({ built_in, bot }) => (built_in ? "Built-in bot" : bot ? "Bot" : "Player");

/** @param {{online: boolean}} player */
export function presence({ online }) {
  const label = online ? "Online" : "Offline";
  return h("span.presence", { class: online && "online", role: "img", "aria-label": label, title: label });
}

/** @param {PlayerProfile} player @param {number} [rank] */
export function playerRow(player, rank) {
  const facts = [player.bot && kindText(player), !player.built_in && plural(player.rated_games, "rated game")];
  return h(
    "li",
    { key: player.id, class: player.id === savedPlayer()?.id && "self" },
    h(
      "a",
      { href: profileLink(player.name) },
      rank && h("span.rank", {}, rank),
      h(
        "span.who",
        {},
        h("strong", {}, presence(player), playerName(player.name)),
        h("small", {}, facts.filter(Boolean).join(" · ")),
      ),
      h("span.rating", {}, ratingText(player)),
    ),
    h("span.challenge", {}, challengeButton(player) ?? h("span.chip", {}, "you")),
  );
}
