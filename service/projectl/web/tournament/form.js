/** The form for a tournament of built-in bots. */

import { catalog } from "../api/catalog.js";
import { request } from "../api/http.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { savedTournaments } from "../ui/storage.js";
import { exclusively, field, input, select, iconButton } from "../ui/widgets.js";
import { RulesForm } from "../home/rules-form.js";

/** @type {ScreenLoader} */
export async function openNewTournament() {
  const { limits } = catalog;
  const names = catalog.bots.map(({ name }) => name);
  const bots = names.slice(-2);
  const rules = new RulesForm();
  let [games, players] = ["20", "2"];

  const submit = async () => {
    const body = /** @type {NewTournament} */ ({
      bots,
      games: Number(games),
      players: Number(players),
      ...rules.choices(Number(players)),
    });
    const { tournament, owner_token } = await request("post", "/v1/tournaments", { body });
    savedTournaments.save(tournament.id, { owner: owner_token });
    location.hash = linkTo("tournament", tournament.id);
  };
  /** @param {string} bot @param {number} index */
  const entrant = (bot, index) =>
    h(
      "div.seat-row",
      {},
      iconButton("close", `Remove entrant ${index + 1}`, () => bots.splice(index, 1), {
        type: "button",
        "aria-disabled": bots.length === 1,
      }),
      select(names, bot, (value) => (bots[index] = value), `Entrant ${index + 1}`),
      h("small", {}, catalog.bots[names.indexOf(bot)].description),
    );
  const add = () =>
    h(
      "button",
      {
        type: "button",
        "aria-disabled": bots.length === limits.tournament_entrants,
        onclick: () => bots.push(names[0]),
      },
      "Add a bot",
    );
  const sizes = () => [
    field(
      "Games",
      input(games, (value) => (games = value), {
        type: "number",
        required: true,
        min: 1,
        max: limits.tournament_games,
      }),
      "Rounded up, so that every deal is played from every seat.",
    ),
    field(
      "Players in a game",
      input(players, (value) => (players = value), { type: "number", required: true, min: 1, max: limits.seats }),
    ),
  ];

  return () => ({
    title: "New tournament",
    body: h(
      "form.panel.narrow",
      { onsubmit: () => exclusively(submit) },
      h("h1", {}, "New tournament"),
      h(
        "p.muted",
        {},
        "To enter a bot of your own, start the tournament through the ",
        h("a", { href: "docs" }, "API"),
        " and open it here by its id.",
      ),
      h("h2", {}, "Entrants"),
      bots.map(entrant),
      h("div.buttons", {}, add()),
      h("h2", {}, "Games"),
      h("div.fields", {}, sizes()),
      rules.fields(Number(players)),
      h(
        "div.buttons",
        {},
        h("button.primary.large", {}, "Start the tournament"),
        h("a.button.large", { href: "#/" }, "Cancel"),
      ),
    ),
  });
}
