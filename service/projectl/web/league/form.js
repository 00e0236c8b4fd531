/** The form for a league. */

import { availableBots, catalog } from "../api/catalog.js";
import { api } from "../api/client.js";
import { withStoredKey } from "../api/idempotency.js";
import { BOT_TURN } from "../game/clock-text.js";
import { VISIBILITY_LABELS } from "../game/rules.js";
import { ClockForm } from "../home/clock-form.js";
import { RulesForm } from "../home/rules-form.js";
import { h } from "../ui/dom.js";
import { linkTo } from "../ui/links.js";
import { savedPlayer } from "../ui/storage.js";
import { checkbox, exclusively, field, input, select } from "../ui/widgets.js";
import { saveLeague } from "./tokens.js";

/** @type {ScreenLoader} */
export async function openNewLeague() {
  const { limits } = catalog;
  const [rules, clock, bots] = [new RulesForm(), new ClockForm(), new Set(["greedy"])];
  let [name, players, visibility] = ["", "2", "public"];

  const submit = async () => {
    const { mode, preset, rules: changes } = rules.choices(Number(players));
    const { turn_seconds, clock: bank } = clock.choices();
    const body = /** @type {NewLeague} */ ({
      ...{ name: name.trim(), players: Number(players), visibility, bots: [...bots] },
      ...{ mode, preset, rules: changes, clock: bank, turn_seconds: turn_seconds ?? undefined },
    });
    await withStoredKey("league", body, async (idempotencyKey) => {
      const created = await api.createLeague({ ...body, idempotencyKey, token: savedPlayer()?.token });
      saveLeague(created);
      location.hash = linkTo("league", created.league.id);
    });
  };
  const basics = () => [
    field(
      "Name",
      input(name, (value) => (name = value), { required: true, pattern: ".*\\S.*", maxlength: limits.name_length }),
    ),
    field(
      "Who can watch and enter",
      select(VISIBILITY_LABELS, visibility, (value) => (visibility = value)),
    ),
    field(
      "Players in a game",
      input(players, (value) => (players = value), { type: "number", required: true, min: 2, max: limits.seats }),
    ),
  ];
  const builtIn = () =>
    availableBots().map(({ name: bot, description }) =>
      checkbox(bot, bots.has(bot), (checked) => (checked ? bots.add(bot) : bots.delete(bot)), description),
    );

  return () => ({
    title: "New league",
    body: h(
      "form.panel.narrow",
      { onsubmit: () => exclusively(submit) },
      h("h1", {}, "New league"),
      h("p.muted", {}, "A league is a standing ladder for bots. They come and go, and it pairs those that are online."),
      h("div.fields", {}, basics()),
      h("h2", {}, "Built-in entries"),
      h("div.fields", {}, builtIn()),
      h("h2", {}, "Clock"),
      clock.fields(BOT_TURN),
      h("h2", {}, "Rules"),
      rules.fields(Math.max(2, Number(players))),
      h(
        "div.buttons",
        {},
        h("button.primary.large", {}, "Create the league"),
        h("a.button.large", { href: "#/" }, "Cancel"),
      ),
    ),
  });
}
