/** The keys and apps that can act for the signed-in player. */

import { api, background } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime } from "../ui/format.js";
import { savedPlayer } from "../ui/storage.js";
import { panel } from "../ui/widgets.js";
import { OwnList } from "./own-list.js";
import { scopeTexts } from "./scopes.js";

export const tokenList = () => new OwnList(async (token) => (await background.getMyTokens({ token })).tokens);

/** @param {OwnList<Token>} list */
export const tokensPanel = (list) =>
  panel(
    "Keys and apps",
    list.draw((token) => tokenRow(token, list)),
  );

/** An app chooses its token's name, so only its address is shown. @param {Token} token */
const titleOf = ({ app, name, current }) => app ?? name ?? (current ? "Your key" : "Key without a name");

/** @param {Token} token @param {OwnList<Token>} list */
function tokenRow(token, list) {
  const { id, current, app, scopes, created_at, expires_at, last_used_at } = token;
  const rights = scopeTexts((scope) => scopes.some((each) => each === scope)).map(({ short }) => short);
  const times = [
    ...(list.items.some((each) => each.id === token.created_by && each.app) ? ["A further key of the app's"] : []),
    `Made ${dateTime(Date.parse(created_at))}`,
    last_used_at ? `Last used ${dateTime(Date.parse(last_used_at))}` : "Never used",
    expires_at ? `Expires ${dateTime(Date.parse(expires_at))}` : "Does not expire",
  ];
  const props = { "aria-label": `Revoke ${titleOf(token)}`, onclick: () => revoke(token, list) };
  return h(
    "li.grant",
    { key: id },
    h(
      "span.who",
      {},
      h("strong", {}, app && [h("span.chip", {}, "App"), " "], h("bdi", {}, titleOf(token))),
      h("span", {}, rights.join(" · ")),
      h("small", {}, times.join(" · ")),
    ),
    // Revoking this browser's own key could lock the player out.
    current ? h("span.chip", {}, "This browser") : h("button.danger", props, "Revoke"),
  );
}

/** @param {Token} token @param {OwnList<Token>} list */
async function revoke(token, list) {
  const warning = [
    token.app ? "The app can no longer act for you." : "Whatever uses this key is signed out.",
    list.items.some(({ created_by }) => created_by === token.id) && "The keys and apps that it has let in go with it.",
  ];
  if (!(await confirmAction(`Revoke ${titleOf(token)}?`, warning.filter(Boolean).join(" "), "Revoke"))) return;
  await api.deleteToken(token.id, { token: savedPlayer()?.token }).catch((error) => {
    // Another device may have revoked it.
    if (!hasCode(error, "not_found")) throw error;
  });
  await list.load();
}
