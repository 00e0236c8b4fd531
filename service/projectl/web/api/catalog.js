/** The cards, shapes and options. Loaded once, before any screen opens. */

import { api } from "./client.js";

/** @type {Catalog} */
export let catalog;

/** @type {Record<string, Card>} */
export const cards = {};

/** @type {Promise<Catalog> | undefined} Several tables on a page share one request. */
let loading;

export async function loadCatalog() {
  catalog ??= await (loading ??= api.getCatalog().finally(() => (loading = undefined)));
  for (const card of catalog.puzzles) cards[card.id] = card;
}

/** A server without the simulator lacks `champion`. */
export const availableBots = () => catalog.bots.filter(({ available }) => available);

/** The opponent that the forms suggest first. */
export const suggestedBot = () => (catalog.bots.some(({ name }) => name === "novice") ? "novice" : "greedy");

/** Two bots that make a quick game worth watching. */
export const SHOW_BOTS = ["greedy", "expert"];
