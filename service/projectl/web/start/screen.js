/** The first screen: quick starts, the visitor's games, the public ones, records and tournaments. */

import { call } from "../api/http.js";
import { every } from "../api/waiting.js";
import { confirmed } from "../page/dialog.js";
import { h } from "../page/dom.js";
import { redraw } from "../page/drawing.js";
import { linkTo } from "../page/links.js";
import { myGames, myTournaments } from "../page/memory.js";
import { offline, tool } from "../page/widgets.js";
import { GameList, gameRow, listRow } from "./game-list.js";
import { hero } from "./hero.js";
import { dropZone } from "./records.js";

const REFRESH_MS = 5000;
const STATUSES = /** @type {const} */ (["waiting", "active", "finished"]);

/** @type {Opener} */
export async function openStart({ signal }) {
  const lists = STATUSES.map(
    (status) => new GameList((cursor) => call("get", "/v1/games", { query: { status, cursor, limit: 6 }, once: true })),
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
  every(REFRESH_MS, signal, load);
  return () => ({
    title: "",
    status: !online && offline(),
    tools: h("a.button.tool", { href: "docs" }, "API"),
    body: h(
      "div.start",
      {},
      hero(),
      h("div.shelves", {}, ownGames(), publicGames(lists), h("div.stack", {}, records(), tournaments())),
      credits(),
    ),
  });
}

/** @param {string} title @param {Child[]} content */
const shelf = (title, ...content) =>
  h("section.panel", { "aria-label": title, tabindex: -1 }, h("h2", {}, title), content);

/** @param {number} time */
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {{forget: (id: string) => void}} from @param {string} id */
function forgetButton(from, id) {
  const warning = "It stays on the server, but this browser loses its link and its tokens for good.";
  return tool("close", "Forget", async () => (await confirmed("Forget it?", warning, "Forget")) && from.forget(id));
}

function ownGames() {
  const rows = myGames
    .all()
    .map(({ id, title, seen, imported }) =>
      listRow(
        id,
        linkTo(imported ? "replay" : "game", id),
        title,
        when(seen),
        imported && h("span.chip", {}, "Record"),
        forgetButton(myGames, id),
      ),
    );
  return shelf(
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
  return shelf("Public games", lists.some(({ games }) => games.length) ? h("ul.list", {}, groups) : none);
}

const records = () => shelf("Replay a record", dropZone());

function tournaments() {
  const rows = myTournaments
    .all()
    .map(({ id, title, seen }) =>
      listRow(id, linkTo("tournament", id), title, when(seen), null, forgetButton(myTournaments, id)),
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
  return shelf(
    "Tournaments",
    h("ul.list", {}, rows),
    h("a.button", { href: "#/new-tournament" }, "Start a tournament"),
    h("form.inline", { onsubmit: open }, box, h("button", {}, "Open")),
  );
}

const credits = () =>
  h("footer", {}, "Project L is a board game by Boardcubator. This is an unofficial server, with drawings of its own.");
