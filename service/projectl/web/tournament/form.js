/** The form for a tournament of built-in bots. */

import { availableBots, catalog, SHOW_BOTS } from "../api/catalog.js";
import { api } from "../api/client.js";
import { withStoredKey } from "../api/idempotency.js";
import { BOT_TURN } from "../game/clock-text.js";
import { ClockForm } from "../home/clock-form.js";
import { RulesForm } from "../home/rules-form.js";
import { h } from "../ui/dom.js";
import { plural } from "../ui/format.js";
import { linkTo } from "../ui/links.js";
import { savedTournaments } from "../ui/storage.js";
import { exclusively, field, iconButton, input, REPEATABLE, select } from "../ui/widgets.js";

/** @type {ScreenLoader} */
export async function openNewTournament() {
  const { limits } = catalog;
  const names = availableBots().map(({ name }) => name);
  const bots = [...SHOW_BOTS];
  const [rules, clock] = [new RulesForm(), new ClockForm()];
  let [games, players] = ["20", "2"];

  const submit = async () => {
    const { turn_seconds, clock: bank } = clock.choices();
    const body = /** @type {NewTournament} */ ({
      bots,
      games: Number(games),
      players: Number(players),
      clock: bank,
      turn_seconds: turn_seconds ?? undefined,
      ...rules.choices(Number(players)),
    });
    await withStoredKey("tournament", body, async (idempotencyKey) => {
      const { tournament, owner_token } = await api.createTournament({ ...body, idempotencyKey });
      savedTournaments.save(tournament.id, { owner: owner_token });
      location.hash = linkTo("tournament", tournament.id);
    });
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
      h("small", {}, availableBots()[names.indexOf(bot)].description),
    );
  const add = () =>
    h(
      "button",
      {
        ...REPEATABLE,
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
      sizeWarning(bots.length, Number(players), Number(games)),
      rules.fields(Number(players)),
      h(
        "details",
        {},
        h("summary", {}, "Clock"),
        h(
          "div.stack",
          {},
          h("small", {}, "The games carry it, but a built-in bot is never on the clock."),
          clock.fields(BOT_TURN),
        ),
      ),
      h(
        "div.buttons",
        {},
        h("button.primary.large", {}, "Start the tournament"),
        h("a.button.large", { href: "#/" }, "Cancel"),
      ),
    ),
  });
}

/** Each deal seats one group of entrants, and takes one game for each seat. @param {number} entrants @param {number} players @param {number} games */
function sizeWarning(entrants, players, games) {
  /** @param {string} text */
  const warning = (text) => h("p.banner", { role: "alert" }, text);
  if (players > entrants) return warning(`Games of ${players} need at least ${players} entrants.`);
  const idle = entrants - Math.ceil(games / players) * players;
  if (players < 2 || games < 1 || idle <= 0) return null;
  const enough = Math.ceil(entrants / players) * players;
  return warning(`${plural(idle, "entrant")} would never play. It takes ${enough} games for everyone to play.`);
}
