/** What the app asks for. The server has checked the query before it served this page. */

import { OPTIONS, ROOT } from "../api/client.js";
import { scopeTexts } from "../players/scopes.js";
import { Transport } from "../sdk/src/transport.js";

// The same values are shown and sent. Of a repeated one the first counts, as on the server.
const query = Object.fromEntries([...new URLSearchParams(location.search)].reverse());

/** Where the code will go. An app can give itself any `client_id`, so that is never shown. */
export function askingApp() {
  if (!URL.canParse(query.redirect_uri)) throw new Error("The app gave an address that this browser cannot open.");
  const { protocol, host } = new URL(query.redirect_uri);
  // The browser decides what opens another scheme, and that may be a site which the rest of the address names.
  if (protocol !== "https:" && protocol !== "http:") {
    return {
      name: query.redirect_uri,
      what: "Whatever opens this address gets the access, and it may be an app or a site.",
    };
  }
  const isLocal = /^(localhost|127(\.\d+){3}|\[::1\])(:\d+)?$/.test(host);
  return { name: host, what: isLocal ? "This is an app on your device." : "This is another site." };
}

/** It looks for words, so that no separator which only the server knows can hide a scope. */
export const askedScopes = () =>
  scopeTexts((scope) => (query.scope?.match(/\w+/g) ?? ["read"]).some((word) => word === scope));

/** Gives the address that takes the answer to the app. @param {string | undefined} token Without one, it is a no. */
export async function decide(token) {
  // Only this page answers for a person, so the SDK has no method for it.
  const route = {
    method: "POST",
    path: `/oauth/authorize?${new URLSearchParams(query)}`,
    body: { allow: Boolean(token) },
  };
  return (await new Transport(ROOT, OPTIONS).json(route, { token })).redirect_to;
}
