/** The player's key: showing it, saving it and replacing it. */

import { api, ROOT } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { withStoredKey } from "../api/idempotency.js";
import { inbox } from "../api/inbox.js";
import { icon } from "../art/icons.js";
import { confirmAction, openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { saveFile } from "../ui/files.js";
import { dateTime, plural } from "../ui/format.js";
import { copyField } from "../ui/links.js";
import { savedPlayer, savePlayer } from "../ui/storage.js";
import { noteOldKeys, oldKeysBanner, revokeOldKeys } from "./old-keys.js";
import { managerForm, offerToManager } from "./password-manager.js";

/** @import { SavedPlayer } from "../ui/storage.js" */

/** @param {SavedPlayer} player */
const keyLink = ({ token }) => `#/sign-in?key=${token}`;

/** @returns {Promise<unknown>} */
export function showKey() {
  return openDialog("Your key", (answer) => [
    oldKeysBanner(),
    h(
      "p",
      {},
      h("strong", {}, "This key is the only way back in."),
      " If this browser's data is cleared and you have no copy, your name, rating and games are lost. Safari clears it after seven days without a visit.",
    ),
    keyControls(),
    h("p.muted", {}, "Open the link on another device to play there too. Anyone who has it can play as you."),
    h("div.buttons", {}, h("button", { onclick: () => answer(true) }, savedPlayer()?.isKeySaved ? "Done" : "Later")),
  ]);
}

export function keyControls() {
  const player = savedPlayer();
  if (!player) return null;
  const markSaved = () => savePlayer({ ...player, isKeySaved: true });
  const save = () => {
    const link = ROOT + keyLink(player);
    const text = `This link signs you in to Project L as ${player.name}. Keep it secret.\n\n${link}\n`;
    saveFile(`projectl-key-${player.name}.txt`, new Blob([text], { type: "text/plain" }));
    markSaved();
  };
  return [
    managerForm(player, markSaved),
    h(
      "div.key-copies",
      {},
      h("button", { onclick: save }, icon("download"), "Save the key as a file"),
      copyField("Link that signs you in", keyLink(player), markSaved),
    ),
  ];
}

export const keyReminder = () => [oldKeysBanner(), saveReminder()];

/** Stays until the key has been saved or copied. */
function saveReminder() {
  if (savedPlayer()?.isKeySaved !== false) return null;
  const games = inbox.profile?.rated_games;
  const stake = games ? `your rating and your ${plural(games, "rated game")}` : "your player";
  const text = h("span", {}, h("strong", {}, "Save your key."), ` It is the only way back in to ${stake}.`);
  return h("p.banner.reminder", {}, text, h("button", { onclick: showKey }, "Your key"));
}

/** Away from the start screen, only a player with a rating to lose is reminded to save it. */
export const ratedKeyReminder = () => (inbox.profile?.rated_games ? keyReminder() : oldKeysBanner());

/** Why the key cannot be a player's only one, if it cannot. @param {string} token */
export async function limitOf(token) {
  const lacking = "lacks some of your player's rights";
  try {
    const own = (await api.getMyTokens({ token })).tokens.find(({ current }) => current);
    if (own?.expires_at) return `expires on ${dateTime(Date.parse(own.expires_at))}`;
    return own?.scopes.includes("play") ? undefined : lacking;
  } catch (error) {
    if (!hasCode(error, "insufficient_scope")) throw error;
    return lacking;
  }
}

export async function replaceKey() {
  const warning =
    "Every earlier key and link stops working, including the invitations and seat links of games and leagues that you created. Your other devices, programs and apps are signed out.";
  const player = savedPlayer();
  if (!player) return;
  // A new key inherits the limits of the one that makes it, and the key without them would be revoked.
  const limit = await limitOf(player.token);
  if (limit) throw new Error(`This key ${limit}, so it cannot replace your keys. Sign in with your own key first.`);
  if (!(await confirmAction("Replace your key?", warning, "Replace"))) return;
  const body = { name: "browser" };
  await withStoredKey(`key.${player.id}`, body, async (idempotencyKey) => {
    const { token } = await api.createToken({ ...body, token: player.token, idempotencyKey });
    noteOldKeys(token);
    savePlayer({ ...player, token, isKeySaved: false });
    // Otherwise the manager would go on filling in the old key.
    offerToManager({ ...player, token });
  }).catch((error) => {
    throw new Error(`Your key has not been replaced. ${errorText(error)}`);
  });
  inbox.followSavedPlayer();
  await revokeOldKeys();
  await showKey();
}
