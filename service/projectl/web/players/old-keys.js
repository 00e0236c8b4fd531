/** The second half of replacing the key. Until it has succeeded the old keys work, so the page says so, even after a reload. */

import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { renewTokens } from "../home/game-creation.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { redraw } from "../ui/render.js";
import { pendingRequests, savedPlayer } from "../ui/storage.js";

/** It belongs to the new key, so that an old one which signs in here cannot revoke that. @param {string} token */
const pendingId = (token) => `revoke.${token.slice(-8)}`;

let isRevoking = false;
let problem = "";

/** @param {string} token The new key. */
export const noteOldKeys = (token) => pendingRequests.save(pendingId(token), {});

/** It does not throw: a failure shows in the banner. */
export async function revokeOldKeys() {
  const token = savedPlayer()?.token;
  if (!token || isRevoking) return;
  [isRevoking, problem] = [true, ""];
  redraw();
  try {
    const old = (await api.getMyTokens({ token })).tokens.filter(({ current }) => !current);
    // All at once, because the server takes a second to make sure of each.
    await Promise.all(
      old.map(({ id }) =>
        api.deleteToken(id, { token }).catch((error) => hasCode(error, "not_found") || Promise.reject(error)),
      ),
    );
    await renewTokens();
    pendingRequests.remove(pendingId(token));
  } catch (error) {
    problem = errorText(error);
  }
  isRevoking = false;
}

export function oldKeysBanner() {
  const token = savedPlayer()?.token;
  if (!token || !pendingRequests.get(pendingId(token))) return null;
  if (isRevoking) return h("p.banner.reminder", { role: "status" }, "Revoking your old keys…");
  const news = h("strong", {}, "You have a new key, but the old ones may still work.");
  return h(
    "p.banner.reminder",
    {},
    h("span", { role: "alert" }, news, " ", problem),
    h("button", { onclick: revokeOldKeys }, "Revoke the old keys"),
  );
}
