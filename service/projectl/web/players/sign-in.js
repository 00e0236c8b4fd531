/** Signing in with the player's key, which is the player's token. */

import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { renewTokens } from "../home/game-creation.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { OneFieldForm } from "../ui/one-field-form.js";
import { redraw } from "../ui/render.js";
import { bannedName, forgetPlayer, refusedKey, savedPlayer, savePlayer } from "../ui/storage.js";
import { input, playerName } from "../ui/widgets.js";
import { startOver } from "./changes.js";
import { keyControls, limitOf } from "./key.js";
import { managedKey, offerToManager, usernameField } from "./password-manager.js";

export function askForKey() {
  const form = new OneFieldForm();
  // A ban can be lifted, but a key that was refused for any other cause has nearly always been replaced.
  const [first, dead] = bannedName() ? [refusedKey(), ""] : ["", refusedKey()];
  let text = first;
  managedKey().then((key) => {
    if (key && key !== dead && text === first) text = key;
    redraw();
  });
  const label = { "aria-label": "Key or link", placeholder: "Key or link" };
  const attributes = { ...label, type: "password", name: "password", autocomplete: "current-password", required: true };
  const submit = async () => {
    const { player, warning } = await playerWithKey(text);
    // The manager would overwrite the better key.
    if (!warning) offerToManager(player);
    await signIn(player, warning);
  };
  return openDialog("Sign in", () => [
    h(
      "p.muted",
      {},
      "Let your password manager fill in the key. Or paste the link that you saved, or the one under Your key on a device where you are signed in.",
    ),
    form.draw([usernameField(), input(text, (value) => (text = value), attributes)], "Sign in", submit),
    // This may be the only copy, and a server can get its data back.
    dead && h("button.quiet", { onclick: () => (text = dead) }, "Fill in the key that stopped working"),
  ]);
}

/** Stays until someone signs in, since a notice is easily missed. */
export function banBanner() {
  if (savedPlayer() || !bannedName()) return null;
  const news = h("strong", {}, "The operator has banned ", playerName(bannedName()), ".");
  const text = h("span", {}, news, " You are signed out. Your key works again if the ban is lifted.");
  return h("p.banner", {}, text, h("button", { onclick: askForKey }, "Try the key"));
}

/** @param {string} text Holds the key somewhere. */
async function playerWithKey(text) {
  const token = text.match(/plp_[\w-]+/)?.[0];
  if (!token) throw new Error("There is no key in this. A key begins with “plp”.");
  const { id, name } = await api.getMe({ token }).catch((error) => {
    if (!hasCode(error, "unauthorized")) throw error;
    throw new Error("This key does not work. It may be cut off or replaced, or its player may have been deleted.");
  });
  const limit = await limitOf(token);
  const warning = limit && `This key ${limit}, so keep your own key too.`;
  return { player: { id, name, token, isKeySaved: true }, warning };
}

/** @param {import("../ui/storage.js").SavedPlayer} player @param {string | undefined} warning */
async function signIn(player, warning) {
  if (savedPlayer()?.id !== player.id) forgetPlayer();
  savePlayer(player);
  await renewTokens().catch(() => {}); // The next sign-in tries again.
  startOver(`You are signed in as ${player.name}. ${warning ?? ""}`.trim(), warning ? "bad" : "info");
}

/** The screen behind a key's link. It asks first if that would sign another player out, or displace a better key. @type {ScreenLoader} */
export async function openSignIn({ query, signal }) {
  const { player, warning } = await playerWithKey(query.get("key") ?? "");
  signal.throwIfAborted();
  history.replaceState(null, "", "#/");
  const current = savedPlayer();
  const isHarmless = !current || current.token === player.token || (current.id === player.id && !warning);
  if (isHarmless) await signIn(player, warning);
  const ways = [
    h("button.primary", { onclick: () => signIn(player, warning) }, "Switch"),
    h("button", { onclick: () => startOver("Nothing has changed.") }, "Cancel"),
  ];
  return () => ({
    title: "Sign in",
    body: h(
      "section.panel.narrow",
      {},
      h("h1", {}, "Switch to ", h("bdi", {}, player.name), "?"),
      h("p", {}, "This browser is signed in as ", h("bdi", {}, current?.name), ". Save that key before you switch."),
      warning && h("p.problem", {}, warning),
      keyControls(),
      h("div.buttons", {}, ways),
    ),
  });
}
