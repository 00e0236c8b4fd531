/** A list that the server gives a page at a time. */

import { h } from "./dom.js";

/** @template {{id: string}} T */
export class PagedList {
  /** @type {T[]} */
  items = [];
  hasMore = false;
  #pages = 1;
  #loads = { begun: 0, shown: 0 };

  /** @param {(cursor: string | undefined) => Promise<[T[], string | null]>} fetchPage Gives the next cursor too. */
  constructor(fetchPage) {
    this.fetchPage = fetchPage;
  }

  /** Reads all the pages on show again. */
  async load() {
    const items = [];
    const [pages, load] = [this.#pages, ++this.#loads.begun];
    let cursor;
    for (let page = 0; page < pages && cursor !== null; page++) {
      const [found, next] = await this.fetchPage(cursor);
      items.push(...found);
      cursor = next;
    }
    // A slow refresh must not undo a later one, such as that of "More".
    if (load < this.#loads.shown) return;
    this.#loads.shown = load;
    // An item that has moved between two requests comes twice.
    this.items = [...new Map(items.map((item) => [item.id, item])).values()];
    this.hasMore = cursor !== null;
  }

  loadMore() {
    this.#pages++;
    return this.load();
  }

  /** @param {string} label */
  moreButton(label) {
    return this.hasMore && h("button.quiet", { onclick: () => this.loadMore() }, label);
  }
}
