/** The players whom the signed-in player has blocked. */

import { api, background } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { listRow } from "../home/game-list.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime } from "../ui/format.js";
import { profileLink } from "../ui/links.js";
import { savedPlayer } from "../ui/storage.js";
import { panel, playerName } from "../ui/widgets.js";
import { OwnList } from "./own-list.js";

const EFFECT = "A blocked player cannot invite you, offer you a rematch, join your tables or be matched with you.";

/** It has every page, since only the whole list tells whether someone is blocked. */
export const blockList = () =>
  new OwnList(async (token) => {
    /** @type {Block[]} */
    const blocks = [];
    /** @type {string | null | undefined} */
    for await (const block of background.iterMyBlocks({ token, limit: 100 })) blocks.push(block);
    return blocks;
  });

/** For another's profile. @param {PlayerProfile} player @param {OwnList<Block>} list */
export function blockButton({ id, name, built_in }, list) {
  if (built_in || (savedPlayer()?.id ?? id) === id) return null;
  if (list.items.some((each) => each.name === name)) return unblockButton(name, list);
  return h("button", { "aria-label": `Block ${name}`, onclick: () => block(name, list) }, "Block");
}

/** @param {OwnList<Block>} list */
export function blocksPanel(list) {
  /** @param {Block} block */
  const row = ({ name, created_at }) => {
    const since = `Since ${dateTime(Date.parse(created_at))}`;
    return listRow(name, profileLink(name), playerName(name), since, null, unblockButton(name, list));
  };
  return panel(
    "Blocked players",
    h("p.muted", {}, EFFECT),
    list.draw(row, "You have blocked nobody. Each player's profile has the button."),
  );
}

/** @param {string} name @param {OwnList<Block>} list */
async function block(name, list) {
  const warning = `${EFFECT} Their open invitations are declined, and games that have begun go on.`;
  if (!(await confirmAction(`Block ${name}?`, warning, "Block"))) return;
  await api.blockPlayer(name, { token: savedPlayer()?.token });
  await list.load();
}

/** @param {string} name @param {OwnList<Block>} list */
function unblockButton(name, list) {
  const onclick = async () => {
    await api.unblockPlayer(name, { token: savedPlayer()?.token }).catch((error) => {
      // The player has been deleted or renamed, which the list then shows.
      if (!hasCode(error, "not_found")) throw error;
    });
    await list.load();
  };
  return h("button", { "aria-label": `Unblock ${name}`, onclick }, "Unblock");
}
