/** The cards, shapes and options. Loaded once, before any screen opens. */

import { request } from "./http.js";

/** @type {Catalog} */
export let catalog;

/** @type {Record<string, Card>} */
export const cards = {};

export async function loadCatalog() {
  catalog ??= await request("get", "/v1/catalog");
  for (const card of catalog.puzzles) cards[card.id] = card;
}
