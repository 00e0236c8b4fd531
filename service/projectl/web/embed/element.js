/** The custom element `<projectl-table>`. Unlike the client, it stores nothing, and knows only the token that it is given. */

import { loadCatalog } from "../api/catalog.js";
import { ignoreFailure, isRefusal } from "../api/failures.js";
import { sleep } from "../api/timers.js";
import { closeDialogIn } from "../ui/dialog.js";
import { h, patch } from "../ui/dom.js";
import { clearNotice } from "../ui/notices.js";
import { mount, redraw, run, unmountAll } from "../ui/render.js";
import { setUpRoot } from "../ui/root.js";
import { describeFailure, Reporter } from "./reporter.js";
import { loadStyles } from "./styles.js";
import { Table } from "./table.js";

const RETRY_MS = 3000;

export class TableElement extends HTMLElement {
  static observedAttributes = ["game", "token", "ply"];

  #root = this.attachShadow({ mode: "open" });
  /** @type {string | null} */
  #token = null;
  /** @type {Table | undefined} */
  #table;
  /** The game and the token that are on show. */
  #shown = "";
  #showing = new AbortController();

  get game() {
    return this.getAttribute("game");
  }

  set game(id) {
    this.#reflect("game", id);
  }

  /** The property is not copied to the attribute, so it stays out of the page's markup. */
  get token() {
    return this.#token;
  }

  set token(token) {
    this.#token = token || null;
    this.#updateSoon();
  }

  /** The one on show. Setting it moves a finished game there. */
  get ply() {
    return this.#table?.game.ply ?? null;
  }

  set ply(ply) {
    this.#reflect("ply", ply);
  }

  connectedCallback() {
    // A property that was set before this class was defined hides its accessor.
    for (const name of TableElement.observedAttributes.filter((each) => Object.hasOwn(this, each))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.#updateSoon();
  }

  disconnectedCallback() {
    this.#updateSoon();
  }

  /** @param {string} name @param {string | null} _ @param {string | null} value */
  attributeChangedCallback(name, _, value) {
    if (name === "token") this.token = value;
    else if (name === "game") this.#updateSoon();
    else run(() => this.#table?.seek(this.#askedPly), this.#root);
  }

  /** @param {string} name @param {unknown} value */
  #reflect(name, value) {
    if (value === null || value === undefined) this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  }

  get #askedPly() {
    const ply = parseInt(this.getAttribute("ply") ?? "");
    return ply >= 0 ? ply : Infinity;
  }

  /** So a game and its token can be set one after the other, and a move within the page changes nothing. */
  #updateSoon() {
    queueMicrotask(() => {
      const wanted = this.isConnected && this.game ? `${this.game} ${this.#token}` : "";
      if (wanted === this.#shown) return;
      this.#shown = wanted;
      this.#close();
      if (wanted) this.#open(String(this.game), (this.#showing = new AbortController()).signal);
    });
  }

  #close() {
    this.#showing.abort();
    this.#table = undefined;
    closeDialogIn(this.#root);
    clearNotice(this.#root);
    unmountAll(this.#root);
    this.#root.replaceChildren();
  }

  /** @param {string} id @param {AbortSignal} signal */
  async #open(id, signal) {
    const [root, reporter] = [this.#root, new Reporter(this, id, signal)];
    let problem = "";
    patch(root, [skeleton()], run);
    setUpRoot(root, signal);
    root.addEventListener("failure", (event) => reporter.fail(describeFailure(Reflect.get(event, "detail"))), {
      signal,
    });
    const waiting = () => (problem ? h("p.banner", { role: "alert" }, problem) : h("p.loading", {}, "Loading…"));
    mount("app", () => this.#table?.draw() ?? waiting(), root);
    for (; !signal.aborted; await sleep(RETRY_MS, signal)) {
      try {
        root.adoptedStyleSheets = [(await Promise.all([loadStyles(), loadCatalog()]))[0]];
        redraw();
        const table = await Table.open(
          { id, token: this.#token ?? undefined, ply: this.#askedPly },
          { root, signal, reporter },
        );
        signal.throwIfAborted();
        this.#table = table;
        return redraw();
      } catch (error) {
        if (signal.aborted) return;
        const failure = describeFailure(error);
        if (failure.message !== problem) reporter.fail(failure);
        problem = failure.message;
        redraw();
        if (isRefusal(error)) return;
        ignoreFailure(error);
      }
    }
  }
}

/** A click anywhere gives it the focus, and with that the keys. */
const skeleton = () =>
  h(
    "div.frame",
    { lang: "en" },
    h(
      "div.embedded",
      { tabindex: -1, role: "group", "aria-label": "Project L" },
      h("div", { id: "notices", role: "alert" }),
      h("div", { id: "app" }),
      h("dialog", { id: "dialog", "aria-labelledby": "dialog-title" }),
    ),
  );

if (!customElements.get("projectl-table")) customElements.define("projectl-table", TableElement);
