import { Client } from "projectl-client";

const client = new Client("http://127.0.0.1:8000");
const created = await client.createGame({ seats: [{ name: "you" }, { bot: "greedy" }] });

const game = await client.play(
  created.game.id,
  ({ legal_actions: { actions } }) => actions.find((action) => action.type === "place") ?? actions[0],
  { token: created.seat_tokens[0] },
);
for (const player of game.players) console.log(player.name, game.result?.scores[player.seat]);
