/** The first screen: quick starts, the visitor's games, the public ones, records and tournaments. */

import { request } from "../api/http.js";
import { repeat } from "../api/timers.js";
import { confirmAction } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { redraw } from "../ui/render.js";
import { linkTo } from "../ui/links.js";
import { savedGames, savedTournaments } from "../ui/storage.js";
import { offlineChip, iconButton } from "../ui/widgets.js";
import { GameList, gameRow, listRow } from "./game-list.js";
import { quickStart } from "./quick-start.js";
import { dropZone } from "./record-import.js";

const REFRESH_MS = 5000;
const STATUSES = /** @type {const} */ (["waiting", "active", "finished"]);

/** @type {ScreenLoader} */
export async function openHome({ signal }) {
  const lists = STATUSES.map(
    (status) =>
      new GameList((cursor) => request("get", "/v1/games", { query: { status, cursor, limit: 6 }, noRetry: true })),
  );
  let online = true;
  const load = async () => {
    online = await Promise.all(lists.map((list) => list.load())).then(
      () => true,
      () => false,
    );
    redraw();
  };
  await load();
  repeat(REFRESH_MS, signal, load);
  return () => ({
    title: "",
    status: !online && offlineChip(),
    tools: h("a.button.tool", { href: "docs" }, "API"),
    body: h(
      "div.home",
      {},
      quickStart(),
      h("div.panels", {}, ownGames(), publicGames(lists), h("div.stack", {}, records(), tournaments())),
      credits(),
    ),
  });
}

/** @param {string} title @param {Child[]} content */
const panel = (title, ...content) =>
  h("section.panel", { "aria-label": title, tabindex: -1 }, h("h2", {}, title), content);

/** @param {number} time */
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {{remove: (id: string) => void}} from @param {string} id */
function forgetButton(from, id) {
  const warning = "It stays on the server, but this browser loses its link and its tokens for good.";
  return iconButton(
    "close",
    "Forget",
    async () => (await confirmAction("Forget it?", warning, "Forget")) && from.remove(id),
  );
}

function ownGames() {
  const rows = savedGames
    .all()
    .map(({ id, title, seen, imported }) =>
      listRow(
        id,
        linkTo(imported ? "replay" : "game", id),
        title,
        when(seen),
        imported && h("span.chip", {}, "Record"),
        forgetButton(savedGames, id),
      ),
    );
  return panel(
    "Your games",
    rows.length ? h("ul.list", {}, rows) : h("p.muted", {}, "Games that you start or join wait for you here."),
  );
}

/** @param {GameList[]} lists */
function publicGames(lists) {
  const groups = lists.map((list, index) => [
    list.games.map(gameRow),
    h("li", {}, list.moreButton(`More ${STATUSES[index]} games`)),
  ]);
  const none = h("p.muted", {}, "None just now. ", h("a", { href: "#/new" }, "Open a table"), " for everyone to see.");
  return panel("Public games", lists.some(({ games }) => games.length) ? h("ul.list", {}, groups) : none);
}

const records = () => panel("Replay a record", dropZone());

function tournaments() {
  const rows = savedTournaments
    .all()
    .map(({ id, title, seen }) =>
      listRow(id, linkTo("tournament", id), title, when(seen), null, forgetButton(savedTournaments, id)),
    );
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
