/** The first screen: quick starts, seeks, the visitor's games, the public ones, leagues, records and tournaments. */

import { background } from "../api/client.js";
import { inbox } from "../api/inbox.js";
import { repeat } from "../api/timers.js";
import { leagueList, leaguesPanel } from "../league/list.js";
import { waitingPanel } from "../players/invitations.js";
import { keyReminder } from "../players/key.js";
import { findForm } from "../players/leaderboard.js";
import { playerTools } from "../players/navigation.js";
import { playerRow } from "../players/player-list.js";
import { banBanner } from "../players/sign-in.js";
import { signUpForm } from "../players/sign-up.js";
import { seekList, seeksPanel } from "../seeks/list.js";
import { h } from "../ui/dom.js";
import { dateTime } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { redraw } from "../ui/render.js";
import { savedPlayer, savedTournaments } from "../ui/storage.js";
import { offlineChip, panel } from "../ui/widgets.js";
import { forgetButton, gameList, gameRow, listRow } from "./game-list.js";
import { quickStart } from "./quick-start.js";
import { dropZone } from "./record-import.js";
import { YourGames } from "./your-games.js";

const REFRESH_MS = 4000;
const SEEKS_MS = 2000;
const STATUSES = /** @type {const} */ (["waiting", "active", "finished"]);

/** @type {ScreenLoader} */
export async function openHome({ signal }) {
  const lists = STATUSES.map((status) => gameList((cursor) => background.listGames({ status, cursor, limit: 6 })));
  const [seeks, leagues] = [seekList(), leagueList()];
  const saved = new YourGames();
  const signUp = signUpForm();
  let online = true;
  const load = async () => {
    online = await Promise.all([...lists, leagues].map((list) => list.load())).then(
      () => true,
      () => false,
    );
    redraw();
  };
  const loadSaved = () => saved.load().then(redraw);
  loadSaved();
  addEventListener("inboxchange", loadSaved, { signal });
  const loadSeeks = () => seeks.load().then(redraw, () => {});
  await Promise.all([load(), loadSeeks()]);
  repeat(SEEKS_MS, signal, loadSeeks);
  repeat(500, signal, () => inbox.invitations.some(({ expires_at }) => expires_at) && redraw());
  repeat(REFRESH_MS, signal, () => Promise.all([load(), loadSaved()]));
  return () => ({
    title: "",
    hasOwnCalls: true,
    status: !online && offlineChip(),
    tools: [playerTools(), h("a.button.tool", { href: "docs" }, "API")],
    body: h(
      "div.home",
      {},
      banBanner(),
      keyReminder(),
      waitingPanel(),
      quickStart(),
      h(
        "div.panels",
        {},
        h("div.stack", {}, seeksPanel(seeks), panel("Your games", saved.draw())),
        h("div.stack", {}, publicGames(lists), leaguesPanel(leagues)),
        h("div.stack", {}, savedPlayer() ? players() : panel("Become a player", signUp()), records(), tournaments()),
      ),
      credits(),
    ),
  });
}

const players = () =>
  panel(
    "Players",
    h("ul.list", {}, inbox.profile && playerRow(inbox.profile)),
    findForm(),
    h("a.button", { href: "#/leaderboard" }, "Challenge a player or a bot"),
  );

/** @param {ReturnType<typeof gameList>[]} lists */
function publicGames(lists) {
  const groups = lists.map((list, index) => [
    list.items.map(gameRow),
    h("li", {}, list.moreButton(`More ${STATUSES[index]} games`)),
  ]);
  const none = h("p.muted", {}, "None just now. ", h("a", { href: "#/new" }, "Open a table"), " for everyone to see.");
  return panel("Public games", lists.some(({ items }) => items.length) ? h("ul.list", {}, groups) : none);
}

const records = () => panel("Replay a record", dropZone());

function tournaments() {
  const rows = savedTournaments.all().map(({ id, title, seen }) => {
    const forget = forgetButton("tournament", () => savedTournaments.remove(id));
    return listRow(id, linkTo("tournament", id), title, dateTime(seen), null, forget);
  });
  /** @param {{target: HTMLFormElement}} event */
  const open = ({ target }) => {
    const id = String(new FormData(target).get("link")).trim().split("/").findLast(Boolean) ?? "";
    location.hash = linkTo("tournament", id);
  };
  const box = h("input", {
    name: "link",
    required: true,
    placeholder: "Link or id",
    "aria-label": "A tournament's link or id",
  });
  return panel(
    "Tournaments",
    h("ul.list", {}, rows),
    h("a.button", { href: "#/new-tournament" }, "Start a tournament"),
    h("form.inline", { onsubmit: open }, box, h("button", {}, "Open")),
  );
}

const credits = () =>
  h("footer", {}, "Project L is a board game by Boardcubator. This is an unofficial server, with drawings of its own.");
