/** Becoming a player. */

import { catalog } from "../api/catalog.js";
import { api } from "../api/client.js";
import { withStoredKey } from "../api/idempotency.js";
import { inbox } from "../api/inbox.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { SIGN_UP_CLOSED } from "../ui/error-text.js";
import { OneFieldForm } from "../ui/one-field-form.js";
import { savedName, saveName, savePlayer } from "../ui/storage.js";
import { input } from "../ui/widgets.js";
import { showKey } from "./key.js";
import { askForKey } from "./sign-in.js";

/** Makes the function that draws the form. @param {() => void} done */
export function signUpForm(done = showKey) {
  const form = new OneFieldForm();
  const attributes = { "aria-label": "Player name", placeholder: "Player name", required: true };
  if (!catalog.sign_up) {
    return () => [h("p", {}, SIGN_UP_CLOSED), h("button", { onclick: askForKey }, "Sign in with a key")];
  }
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
  const created = await openDialog(catalog.sign_up ? title : "This needs a player", (answer) =>
    (draw ??= signUpForm(() => answer(true)))(),
  );
  return Boolean(created);
}

/** @param {string} name */
function signUp(name) {
  const body = { name };
  return withStoredKey("player", body, async (idempotencyKey) => {
    const { player, token } = await api.createPlayer({ ...body, idempotencyKey });
    savePlayer({ id: player.id, name: player.name, token, isKeySaved: false });
    inbox.followSavedPlayer();
  });
}
