/** Sign-in for apps: the app's side of OAuth 2's authorization code flow with PKCE. */

import { ApiError } from "./failures.js";
import { base64url, randomText, webCrypto } from "./random.js";

/** @import { Scope } from "../models.js" */
/** @import { CallOptions, Transport } from "./transport.js" */

/**
 * A sign-in that is under way. Keep it secret, and until the person is back.
 * @typedef {object} SignIn
 * @property {string} url Where to send the person.
 * @property {string} verifier
 */

/**
 * @typedef {object} SignInOptions
 * @property {readonly Scope[]} [scopes] By default `play`.
 * @property {string} [app] The name that the person finds among their tokens.
 */

/** @param {string} server @param {string} redirectUri @param {SignInOptions} options @returns {Promise<SignIn>} */
export async function start(server, redirectUri, { scopes = ["play"], app = "An app" }) {
  const source = await webCrypto();
  const [verifier, { subtle }] = [randomText(32, source), source];
  if (!subtle) throw new Error("Signing in needs a page that is served over HTTPS or from localhost.");
  const query = new URLSearchParams({
    response_type: "code",
    client_id: app,
    redirect_uri: redirectUri,
    scope: scopes.join(" "),
    state: randomText(16, source),
    code_challenge: base64url(new Uint8Array(await subtle.digest("SHA-256", new TextEncoder().encode(verifier)))),
    code_challenge_method: "S256",
  });
  return { url: `${server}/oauth/authorize?${query}`, verifier };
}

/**
 * @param {Transport} transport @param {SignIn} signIn @param {string | URL} returnedTo @param {CallOptions} options
 * @returns {Promise<string>}
 */
export async function finish(transport, { url, verifier }, returnedTo, options) {
  const [asked, answer] = [url, returnedTo].map((each) => Object.fromEntries(new URL(each).searchParams));
  if (answer.state !== asked.state || withoutPort(answer.iss ?? "") !== withoutPort(transport.url)) {
    throw new ApiError(400, { code: "invalid_state", detail: "This address is not the answer to this sign-in." });
  }
  if (!answer.code)
    throw new ApiError(403, { code: answer.error ?? "access_denied", detail: "The person did not agree." });
  const { client_id, redirect_uri } = asked;
  const form = {
    grant_type: "authorization_code",
    code: answer.code,
    code_verifier: verifier,
    client_id,
    redirect_uri,
  };
  const route = { method: "POST", path: "/oauth/token", body: new URLSearchParams(form) };
  return (await transport.json(route, { ...options, token: null })).access_token;
}

/**
 * The whole flow in a web page, which leaves for the server's page and comes back.
 * @param {Transport} transport @param {SignInOptions} options @param {(token: string) => Promise<boolean>} works
 * @returns {Promise<string>}
 */
export async function inPage(transport, options, works) {
  if (typeof location === "undefined") throw new TypeError("signIn needs a web page. Elsewhere, use startSignIn.");
  const key = `projectl ${transport.url} ${options.scopes ?? "play"}`;
  const { token, signIn, page } = JSON.parse(sessionStorage.getItem(key) ?? "{}");
  if (token && (await works(token))) return token;
  if (signIn && new URLSearchParams(location.search).has("iss")) {
    const returnedTo = location.href;
    sessionStorage.removeItem(key);
    history.replaceState(history.state, "", page);
    const token = await finish(transport, signIn, returnedTo, {});
    sessionStorage.setItem(key, JSON.stringify({ token }));
    return token;
  }
  const begun = await start(transport.url, location.origin + location.pathname, { app: location.host, ...options });
  sessionStorage.setItem(key, JSON.stringify({ signIn: begun, page: location.href }));
  location.assign(begun.url);
  return new Promise(() => undefined);
}

/** A proxy may leave it out of the Host header. @param {string} url */
const withoutPort = (url) => url.replace(/:\d+(?=\/|$)/, "");
