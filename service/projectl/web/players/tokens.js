/** The keys and apps that can act for the signed-in player. */

import { hasCode, request } from "../api/http.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { dateTime } from "../ui/format.js";
import { savedPlayer } from "../ui/storage.js";
import { panel } from "../ui/widgets.js";
import { OwnList } from "./own-list.js";
import { scopeTexts } from "./scopes.js";

/** @typedef {Token & {mayBeOwn: boolean}} ListedToken Revoking this browser's own key could lock the player out. */

export const tokenList = () =>
  new OwnList(async (token) => {
    const { tokens } = await request("get", "/v1/me/tokens", { token, background: true });
    const hash = await sha256(token);
    const own = tokens.find(({ id }) => hash.startsWith(id));
    return tokens.map((each) => ({ ...each, mayBeOwn: own ? each === own : each.scopes.includes("account") }));
  });

/** A token's id is the start of this. Only https and localhost can compute it. @param {string} text */
async function sha256(text) {
  const digest = await crypto.subtle?.digest("SHA-256", new TextEncoder().encode(text));
  return Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {OwnList<ListedToken>} list */
export const tokensPanel = (list) =>
  panel(
    "Keys and apps",
    list.draw((token) => tokenRow(token, list)),
  );

/** An app chooses its token's name, so only its address is shown. @param {Token} token */
const titleOf = ({ app, name }) => app ?? name ?? "Key without a name";

/** @param {ListedToken} token @param {OwnList<ListedToken>} list */
function tokenRow(token, list) {
  const { id, app, scopes, created_at, expires_at, last_used_at } = token;
  const isOwn = token.mayBeOwn && list.items.filter(({ mayBeOwn }) => mayBeOwn).length === 1;
  const rights = scopeTexts((scope) => scopes.some((each) => each === scope)).map(({ short }) => short);
  const times = [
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
    isOwn ? h("span.chip", {}, "This browser") : h("button.danger", props, "Revoke"),
  );
}

/** @param {ListedToken} token @param {OwnList<ListedToken>} list */
async function revoke(token, list) {
  const warning = [
    token.app ? "The app can no longer act for you." : "Whatever uses this key is signed out.",
    list.items.some(({ created_by }) => created_by === token.id) && "The keys and apps that it has let in go with it.",
    token.mayBeOwn && "This may be the key of this browser, so make sure that you have another.",
  ];
  if (!(await confirmAction(`Revoke ${titleOf(token)}?`, warning.filter(Boolean).join(" "), "Revoke"))) return;
  const parts = { path: { token_id: token.id }, token: savedPlayer()?.token };
  await request("delete", "/v1/me/tokens/{token_id}", parts).catch((error) => {
    // A repeated request finds it already gone.
    if (!hasCode(error, "not_found")) throw error;
  });
  await list.load();
}
