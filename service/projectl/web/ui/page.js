/** What surrounds every screen. */

import { inbox } from "../api/inbox.js";
import { callBar } from "../players/calls.js";
import { h } from "./dom.js";
import { showHelp } from "./help.js";
import { mount, redraw } from "./render.js";
import { iconButton, waitingBar } from "./widgets.js";

let pageCount = 0;

/** @param {() => Page} draw */
export function showPage(draw) {
  const key = ++pageCount;
  mount("app", () => {
    const { title, body, status, tools, gameId, hasOwnCalls } = draw();
    const [turns, invitations] = [inbox.turns, inbox.invitations].map(
      (games) => games.filter(({ id }) => id !== gameId).length,
    );
    const count = turns + invitations;
    const call = count > 0 && `(${count}) ${turns || title === "Your turn" ? "Your turn" : "Invitation"}`;
    document.title = [call, !(call && title === "Your turn") && title, "Project L"].filter(Boolean).join(" · ");
    const brand = h(
      "a.brand",
      { href: "#/", "aria-label": `Project L: start${count ? `. ${count} waiting for you` : ""}` },
      h("img", { src: "static/icon.svg", alt: "" }),
      h("span", {}, "Project L"),
      count > 0 && h("span.chip.warm", { title: "Games that wait for you" }, count),
    );
    return [
      h(
        "header.top",
        {},
        brand,
        h("div.status", {}, status),
        h("nav", {}, tools, iconButton("help", "How to play", showHelp)),
      ),
      waitingBar(),
      !hasOwnCalls && callBar(gameId),
      h("main", { key, tabindex: -1 }, body),
    ];
  });
  redraw();
  scrollTo(0, 0);
}
