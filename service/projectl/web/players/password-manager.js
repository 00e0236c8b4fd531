/** The key as a password. Managers watch forms, and some browsers can also be asked through Credential Management. */

import { h } from "../ui/dom.js";
import { field, input } from "../ui/widgets.js";

/** @import { SavedPlayer } from "../ui/storage.js" */

// Only Chromium has it, and only on https and localhost.
const PasswordCredential = Reflect.get(window, "PasswordCredential");
const USERNAME = { name: "username", autocomplete: "username" };

/** The key that a manager has been offered, while the page asks whether it took it. */
let offered = "";

/** @param {SavedPlayer} player */
export function offerToManager({ name, token }) {
  if (!PasswordCredential) return;
  navigator.credentials.store(new PasswordCredential({ id: name, password: token })).catch(() => {});
}

/** The key that the visitor picks from the browser's manager. @returns {Promise<string | undefined>} */
export async function managedKey() {
  if (!PasswordCredential) return;
  const wish = /** @type {CredentialRequestOptions} */ ({ password: true, mediation: "required" });
  const credential = await navigator.credentials.get(wish).catch(() => null);
  return credential ? Reflect.get(credential, "password") : undefined;
}

/** Signing in needs no name, but a manager looks for this field beside the password. */
export const usernameField = () => h("input.visually-hidden", { ...USERNAME, tabindex: -1, "aria-hidden": true });

/**
 * A manager offers to save when a form is sent and then goes away. None tells the page whether it did, so the page asks.
 * @param {SavedPlayer} player @param {() => void} saved
 */
export function managerForm(player, saved) {
  if (offered === player.token) return question(saved);
  const onsubmit = () => {
    offered = player.token;
    offerToManager(player);
  };
  // Managers skip read-only fields. The draw that follows an edit takes it back.
  const keep = () => {};
  return h(
    "form.manager",
    { method: "post", onsubmit },
    field("Name", input(player.name, keep, USERNAME)),
    field("Key", input(player.token, keep, { type: "password", name: "password", autocomplete: "new-password" })),
    h("button", { class: !player.isKeySaved && "primary" }, "Save in a password manager"),
  );
}

/** @param {() => void} saved */
function question(saved) {
  /** @param {boolean} isSaved */
  const answer = (isSaved) => {
    offered = "";
    if (isSaved) saved();
  };
  return h(
    "div.banner",
    {},
    h("span", { role: "status" }, "Has your password manager saved the key? If it did not ask, save the file."),
    h("button", { onclick: () => answer(true) }, "Yes"),
    h("button", { onclick: () => answer(false) }, "No"),
  );
}
