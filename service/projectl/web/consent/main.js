/** The entry point of the page on which a person lets an app act for their player. */

import { loadCatalog } from "../api/catalog.js";
import { isDenied } from "../api/failures.js";
import { inbox } from "../api/inbox.js";
import { signOut } from "../players/account.js";
import { keyReminder, showKey } from "../players/key.js";
import { banBanner } from "../players/sign-in.js";
import { signUpForm } from "../players/sign-up.js";
import { closeDialog } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { mount, redraw } from "../ui/render.js";
import { setUpRoot } from "../ui/root.js";
import { PLAYER_KEY, savedPlayer } from "../ui/storage.js";
import { exclusively, playerName } from "../ui/widgets.js";
import { isArmed, isDeliberate, rearm } from "./guard.js";
import { askedScopes, askingApp, decide } from "./request.js";

/** @import { SavedPlayer } from "../ui/storage.js" */

/** @param {() => Child} draw */
function show(draw) {
  mount("app", draw);
  redraw();
}

async function open() {
  show(() => h("p.muted", {}, "Loading…"));
  closeDialog();
  try {
    await loadCatalog();
    inbox.followSavedPlayer();
    // The key may have ended, or the player may have a new name.
    await inbox.refresh();
    const signUp = signUpForm(() => showKey().then(rearm));
    const app = askingApp();
    show(() => question(app, signUp));
    rearm();
  } catch (error) {
    show(() => [
      h("h1", {}, "This did not open"),
      h("p", {}, errorText(error)),
      h("button", { onclick: open }, "Try again"),
    ]);
  }
}

/** @param {ReturnType<typeof askingApp>} app @param {() => Child} signUp */
function question({ name, what }, signUp) {
  const player = savedPlayer();
  const rights = askedScopes().map(({ scope, long }) => h("li", { class: scope === "account" && scope }, long));
  return [
    h("h1", {}, "Allow ", h("bdi", {}, name), " to use your player?"),
    h("p", {}, what, " If you allow it, it can:"),
    h("ul", { "aria-label": "What the app can do" }, rights),
    h(
      "p.muted",
      {},
      "This server has not checked the app. It does not get your key, and you can revoke it on your profile.",
    ),
    player ? signedIn(player) : [h("h2", {}, "First, you need a player"), banBanner(), signUp()],
    h(
      "div.buttons",
      {},
      h("button.large", { onclick: () => answer(undefined) }, "Deny"),
      player && allowButton(player),
    ),
  ];
}

/** @param {SavedPlayer} player */
const signedIn = ({ name }) => [
  h(
    "div.signed-in",
    {},
    h("p", {}, "You are signed in as ", h("strong", {}, playerName(name)), "."),
    h("button.quiet", { onclick: signOut }, "Sign out"),
  ),
  keyReminder(),
];

/** @param {SavedPlayer} player */
const allowButton = ({ token }) =>
  h(
    "button.primary.large",
    { "aria-disabled": !isArmed, onclick: (click) => isDeliberate(click) && answer(token) },
    "Allow",
  );

/** @param {string | undefined} token */
const answer = (token) =>
  exclusively(async () => {
    const address = await decide(token).catch((error) => {
      if (isDenied(error)) inbox.refresh();
      throw error;
    });
    // An app's own scheme leaves this page open.
    show(() => [
      h("h1", {}, token ? "You have allowed the app" : "You have denied the app"),
      h("p", {}, "You can close this page once you are ", h("a", { href: address }, "back in the app"), "."),
    ]);
    location.replace(address);
  });

setUpRoot(document);
addEventListener("playerchange", open);
// Another window has signed in or out.
addEventListener("storage", ({ key }) => key === PLAYER_KEY && savedPlayer()?.token !== inbox.token && open());
open();
