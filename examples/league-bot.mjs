// PROJECTL_TOKEN=plp_... node league-bot.mjs LEAGUE_ID
import { Client } from "projectl-client";

const { PROJECTL_URL = "http://127.0.0.1:8000", PROJECTL_TOKEN } = process.env;
const client = new Client(PROJECTL_URL, { token: PROJECTL_TOKEN });

function choose({ legal_actions: { actions, best_finish } }) {
  const places = actions.filter((action) => action.type === "place");
  return best_finish ?? places.at(-1) ?? actions.find((action) => action.type === "take") ?? actions[0];
}

await client.enterLeague(process.argv[2], { version: "v1" });
await client.host(choose, { onFinished: (game) => console.log(game.id, game.result.scores) });
