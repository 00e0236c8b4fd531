/** The entry point of the page for an iframe. It never uses what the client has stored, since any site can frame it. */

import "./element.js";
import { EVENT_TYPES } from "./reporter.js";

const table = /** @type {import("./element.js").TableElement} */ (document.querySelector("projectl-table"));
const gameId = location.pathname.split("/").at(-1) ?? "";

/** The parent chose the address, and so can read all this anyway. @param {string} type @param {object} fields */
const post = (type, fields) => parent.postMessage({ type, gameId, ...fields }, "*");

function readFragment() {
  const given = new URLSearchParams(location.hash.slice(1));
  table.token = given.get("token");
  table.ply = parseInt(given.get("ply") ?? "");
}

for (const type of EVENT_TYPES) table.addEventListener(type, (event) => post(type, Reflect.get(event, "detail")));
new ResizeObserver(() => post("projectl-resize", { height: Math.ceil(table.getBoundingClientRect().height) })).observe(
  table,
);
addEventListener("hashchange", readFragment);
readFragment();
table.game = gameId;
