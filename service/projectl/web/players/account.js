/** Signing out, and deleting the player. */

import { api } from "../api/client.js";
import { hasCode } from "../api/failures.js";
import { hasWrittenComments } from "../replay/comments.js";
import { openDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { forgetComments, forgetPlayer, savedComments, savedGames, savedPlayer } from "../ui/storage.js";
import { startOver } from "./changes.js";
import { keyControls } from "./key.js";

const importedGames = () => savedGames.all().filter(({ imported }) => imported);
const hasStudies = () => importedGames().length > 0 || savedComments.ids().some(hasWrittenComments);

/** @param {string} condition */
const studiesNote = (condition) =>
  hasStudies() && h("p", {}, `Your comments and the records that you opened stay in this browser, ${condition}.`);

export async function signOut() {
  const way = await openDialog("Sign out?", (answer) => [
    h("p", {}, "Your games go on. You can get back in only with your key, so make sure that you have saved it."),
    keyControls(),
    studiesNote("unless you remove them"),
    h(
      "div.buttons",
      {},
      h("button.primary", { onclick: () => answer("keep") }, "Sign out"),
      hasStudies() && h("button.danger", { onclick: () => answer("remove") }, "Sign out and remove them"),
      h("button", { onclick: () => answer(undefined) }, "Cancel"),
    ),
  ]);
  if (!way) return;
  if (way === "remove") {
    savedComments.ids().forEach(forgetComments);
    importedGames().forEach(({ id }) => savedGames.remove(id));
  }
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
    studiesNote("until you forget them under Your games"),
    h(
      "div.buttons",
      {},
      h("button", { onclick: () => answer(false) }, "Cancel"),
      h("button.danger", { onclick: () => answer(true) }, "Delete for good"),
    ),
  ]);
  if (!agreed) return;
  await api.deleteMe({ token }).catch((error) => {
    // An earlier try, whose response was lost, may have ended the token.
    if (!hasCode(error, "unauthorized")) throw error;
  });
  forgetPlayer();
  startOver(`The player ${name} has been deleted.`);
}
