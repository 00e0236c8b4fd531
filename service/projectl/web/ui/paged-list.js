/** A list that the server gives a page at a time. */

import { h } from "./dom.js";

/** @template T */
export class PagedList {
  /** @type {T[]} */
  items = [];
  hasMore = false;
  #pages = 1;

  /** @param {(cursor: string | undefined) => Promise<[T[], string | null]>} fetchPage Gives the next cursor too. */
  constructor(fetchPage) {
    this.fetchPage = fetchPage;
  }

  /** Reads all the pages on show again. */
  async load() {
    const items = [];
    const pages = this.#pages;
    let cursor;
    for (let page = 0; page < pages && cursor !== null; page++) {
      const [found, next] = await this.fetchPage(cursor);
      items.push(...found);
      cursor = next;
    }
    // A refresh that was under way must not undo "More".
    if (pages < this.#pages) return;
    this.items = items;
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
