/** Becoming a player, signing in with the player's key, and leaving. The key is the player's token. */

import { catalog } from "../api/catalog.js";
import { hasCode, request } from "../api/http.js";
import { withStoredKey } from "../api/idempotency.js";
import { inbox } from "../api/inbox.js";
import { renewTokens } from "../home/game-creation.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { notify } from "../ui/notices.js";
import { forgetPlayer, refusedKey, savedName, savedPlayer, saveName, savePlayer } from "../ui/storage.js";
import { exclusively, input } from "../ui/widgets.js";
import { keyControls, showKey } from "./key.js";

/** A form in which a failure stays beside the field, since a dialog would cover a notice. */
class OneFieldForm {
  #problem = "";

  /** @param {Child} box @param {string} verb @param {() => Promise<unknown>} submit */
  draw(box, verb, submit) {
    const onsubmit = () => {
      this.#problem = "";
      return exclusively(submit).catch((error) => (this.#problem = errorText(error)));
    };
    const problem = this.#problem && h("p.problem", { role: "alert" }, this.#problem);
    return h("form.inline", { onsubmit }, box, h("button.primary", {}, verb), problem);
  }
}

/** Makes the function that draws the form. @param {() => void} done */
export function signUpForm(done = showKey) {
  const form = new OneFieldForm();
  const attributes = { "aria-label": "Player name", placeholder: "Player name", required: true };
  return () => [
    h(
      "p.muted",
      {},
      "A player has a rating, gets challenges, and finds its games on any device. It takes only a name.",
    ),
    form.draw(input(savedName(), saveName, { ...attributes, maxlength: catalog.limits.name_length }), "Create", () =>
      signUp(savedName().trim()).then(() => void done()),
    ),
    h("button.quiet", { onclick: askForKey }, "Sign in with a key"),
  ];
}

/** Gives whether the visitor is a player afterwards. */
export async function askToSignUp() {
  const created = await askForName("Become a player");
  if (created) await showKey();
  return created;
}

/** The same for someone who wants to play at once. The start screen reminds them of the key. */
export async function askForName(title = "Choose a name to play under") {
  /** @type {(() => Child) | undefined} */
  let draw;
  const created = await openDialog(title, (answer) => (draw ??= signUpForm(() => answer(true)))());
  return Boolean(created);
}

/** @param {string} name */
function signUp(name) {
  const body = { name };
  return withStoredKey("player", body, async (headers) => {
    const { player, token } = await request("post", "/v1/players", { body, headers });
    savePlayer({ id: player.id, name: player.name, token, isKeySaved: false });
    inbox.followSavedPlayer();
  });
}

function askForKey() {
  const form = new OneFieldForm();
  let text = refusedKey();
  const attributes = { "aria-label": "Key or link", placeholder: "Key or link", required: true, autocomplete: "off" };
  return openDialog("Sign in", () => [
    h("p.muted", {}, "Paste the link that you saved, or the one under Your key on a device where you are signed in."),
    form.draw(
      input(text, (value) => (text = value), attributes),
      "Sign in",
      async () => signIn(await playerWithKey(text)),
    ),
  ]);
}

/** @param {string} text Holds the key somewhere. */
async function playerWithKey(text) {
  const token = text.match(/plp_[\w-]+/)?.[0];
  if (!token) throw new Error("There is no key in this. A key begins with “plp”.");
  const { id, name } = await request("get", "/v1/me", { token }).catch((error) => {
    if (!hasCode(error, "unauthorized")) throw error;
    throw new Error("This key does not work. It may be cut off or replaced, or its player may have been deleted.");
  });
  return { id, name, token, isKeySaved: true };
}

/** @param {import("../ui/storage.js").SavedPlayer} player */
async function signIn(player) {
  if (savedPlayer()?.id !== player.id) forgetPlayer();
  savePlayer(player);
  await renewTokens().catch(() => {}); // The next sign-in tries again.
  startOver(`You are signed in as ${player.name}.`);
}

/** @param {string} news */
function startOver(news) {
  history.replaceState(null, "", "#/");
  dispatchEvent(new Event("playerchange"));
  notify(news, "info");
}

/** The screen behind a key's link. It asks first if that would sign another player out. @type {ScreenLoader} */
export async function openSignIn({ query, signal }) {
  const player = await playerWithKey(query.get("key") ?? "");
  signal.throwIfAborted();
  history.replaceState(null, "", "#/");
  const current = savedPlayer();
  if (!current || current.id === player.id) await signIn(player);
  const ways = [
    h("button.primary", { onclick: () => signIn(player) }, "Switch"),
    h("button", { onclick: () => startOver("Nothing has changed.") }, "Cancel"),
  ];
  return () => ({
    title: "Sign in",
    body: h(
      "section.panel.narrow",
      {},
      h("h1", {}, "Switch to ", h("bdi", {}, player.name), "?"),
      h("p", {}, "This browser is signed in as ", h("bdi", {}, current?.name), ". Save that key before you switch."),
      keyControls(),
      h("div.buttons", {}, ways),
    ),
  });
}

export async function signOut() {
  const agreed = await openDialog("Sign out?", (answer) => [
    h("p", {}, "Your games go on. You can get back in only with your key, so make sure that you have saved it."),
    keyControls(),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer(true) }, "Sign out"),
      h("button", { onclick: () => answer(false) }, "Cancel"),
    ),
  ]);
  if (!agreed) return;
  forgetPlayer();
  startOver("You are signed out.");
}

export async function deletePlayer() {
  const { name = "", token } = savedPlayer() ?? {};
  const agreed = await openDialog("Delete this player?", (answer) => [
    h(
      "p",
      {},
      "This cannot be undone. You resign every running game, your rating goes, and anyone can take the name ",
      h("bdi", {}, name),
      ". The other players keep their games with you.",
    ),
    h(
      "div.buttons",
      {},
      h("button", { onclick: () => answer(false) }, "Cancel"),
      h("button.danger", { onclick: () => answer(true) }, "Delete for good"),
    ),
  ]);
  if (!agreed) return;
  await request("delete", "/v1/me", { token }).catch((error) => {
    // A repeated request finds the token already dead.
    if (!hasCode(error, "unauthorized")) throw error;
  });
  forgetPlayer();
  startOver(`The player ${name} has been deleted.`);
}
