/** A list that needs the scope `account`. The key here may lack it, so a failure stays in the list's own panel. */

import { isRefusal } from "../api/failures.js";
import { h } from "../ui/dom.js";
import { errorText } from "../ui/error-text.js";
import { savedPlayer } from "../ui/storage.js";

/** @template T */
export class OwnList {
  /** @type {T[]} */
  items = [];
  /** @type {unknown} */
  #failure;
  #loads = 0;

  /** @param {(token: string) => Promise<T[]>} fetchAll */
  constructor(fetchAll) {
    this.fetchAll = fetchAll;
  }

  /** It does not throw, and does not ask again after a refusal. */
  async load() {
    const [token, load] = [savedPlayer()?.token, ++this.#loads];
    if (!token || isRefusal(this.#failure)) return;
    try {
      const items = await this.fetchAll(token);
      // A refresh that was under way must not bring back what has just been removed.
      if (load === this.#loads) [this.items, this.#failure] = [items, undefined];
    } catch (error) {
      if (token === savedPlayer()?.token) this.#failure = error;
    }
  }

  /** @param {(item: T) => Child} row @param {string} [none] */
  draw(row, none) {
    if (this.items.length) return h("ul.list", {}, this.items.map(row));
    return h("p.muted", {}, this.#failure ? errorText(this.#failure) : none);
  }
}
