// A bot in JavaScript: it takes a small puzzle, and lays the biggest piece that fits. It needs only Node.js.
//
// projectl arena "cmd:node examples/bots/bot.mjs" random

import { createInterface } from "node:readline";

let parameters = {};

for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "start") parameters = message.parameters;
  // Standard output carries only the answers. Write logs with console.error.
  if (message.type === "choose") console.log(JSON.stringify(choose(message)));
}

function choose({ view, seat, legal, seed }) {
  const ofType = (type) => legal.actions.filter((action) => action.type === type);
  // The seed is new for each action, and the same whenever the match is played again.
  const any = (actions) => actions[parseInt(seed.slice(0, 8), 16) % actions.length];
  const me = view.players[seat];

  const [place] = ofType("place").sort((one, other) => other.cells.length - one.cells.length);
  if (place) return { ...place, comment: `covers ${place.cells.length} of the free cells` };

  // Black puzzles score more, but need more pieces. `bot.mjs,pieces=5` turns to them sooner.
  const pieces = Object.values(me.supply).reduce((sum, count) => sum + count, 0);
  const color = pieces >= (parameters.pieces ?? 7) ? "B" : "W";
  const takes = ofType("take").filter((take) => take.puzzle.startsWith(color));
  if (takes.length && !me.puzzles.length && view.phase === "main") return any(takes);

  const upgrades = ofType("upgrade");
  return upgrades.find((upgrade) => !upgrade.give) ?? any(upgrades.length ? upgrades : legal.actions);
}
