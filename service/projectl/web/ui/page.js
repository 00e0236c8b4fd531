/** What surrounds every screen. */

import { isSlow } from "../api/http.js";
import { h } from "./dom.js";
import { showHelp } from "./help.js";
import { mount, redraw } from "./render.js";
import { iconButton } from "./widgets.js";

let pageCount = 0;

addEventListener("slowchange", redraw);

/** @param {() => Page} draw */
export function showPage(draw) {
  const key = ++pageCount;
  mount("app", () => {
    const { title, body, status, tools } = draw();
    document.title = title ? `${title} · Project L` : "Project L";
    const brand = h(
      "a.brand",
      { href: "#/", "aria-label": "Project L: start" },
      h("img", { src: "static/icon.svg", alt: "" }),
      h("span", {}, "Project L"),
    );
    return [
      h(
        "header.top",
        {},
        brand,
        h("div.status", {}, status),
        h("nav", {}, tools, iconButton("help", "How to play", showHelp)),
      ),
      isSlow() && h("p.waiting", { role: "status" }, "Waiting for the server…"),
      h("main", { key, tabindex: -1 }, body),
    ];
  });
  redraw();
  scrollTo(0, 0);
}
