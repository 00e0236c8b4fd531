/** What surrounds every screen. */

import { callBar } from "../players/calls.js";
import { demands } from "../players/demands.js";
import { h } from "./dom.js";
import { showHelp } from "./help.js";
import { mount, redraw } from "./render.js";
import { iconButton, waitingBar } from "./widgets.js";

let pageCount = 0;

/** @param {() => Page} draw */
export function showPage(draw) {
  const key = ++pageCount;
  mount("app", () => {
    const page = draw();
    const { title, body, status, tools, gameId } = page;
    // The game on screen shows what it wants by itself, but in a hidden tab its title tells only of a turn.
    const waiting = demands().filter(
      ({ game, label }) => game.id !== gameId || (document.hidden && label === "Undo request"),
    );
    const count = waiting.length;
    const call = count > 0 && `(${count}) ${title === "Your turn" ? title : waiting[0].label}`;
    document.title = [call, !(call && title === "Your turn") && title, "Project L"].filter(Boolean).join(" · ");
    const brand = h(
      "a.brand",
      { href: "#/", "aria-label": `Project L: start${count ? `. ${count} waiting for you` : ""}` },
      h("img", { src: "static/icon.svg", alt: "" }),
      h("span", {}, "Project L"),
      count > 0 && h("span.chip.warm", { title: "Games that wait for you", "data-count": count }),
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
      callBar(page),
      h("main", { key, tabindex: -1 }, body),
    ];
  });
  redraw();
  scrollTo(0, 0);
}
