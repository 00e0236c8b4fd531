"""The npm package as a user gets it. The other files of this folder test what its client does."""

import json
import os
import re
import secrets
import shutil
import subprocess

import pytest

from tests.support.processes import REPO, environment, need
from tests.support.retrying_client import PEOPLE

pytestmark = pytest.mark.slow

# With `@ts-expect-error`, tsc fails unless the next line is an error.
NARROWING = """
import { Client, errors, type Event, type FeedEvent, type Game, type Record } from "projectl-client";

export function describe(e: Event, news: FeedEvent): number {
  // @ts-expect-error
  if (e.type === "actoin") return 0;
  // @ts-expect-error
  if (news.type === "your_trun") return news.seat;
  // @ts-expect-error
  e.effects.length;
  if (e.type !== "action") return e.version;
  // @ts-expect-error
  e.action.cells;
  if (e.action.type === "place") return e.action.cells[0][0] + e.action.puzzle.length;
  if (e.action.type === "master") return e.action.placements.length;
  for (const effect of e.effects) if (effect.type === "dealt") return effect.slot + effect.puzzle.length;
  return e.ply;
}

export async function calls(client: Client): Promise<[Game, Game | null, Record, string]> {
  // @ts-expect-error
  await client.createGame({ seats: [{ bot: "gredy" }] });
  // @ts-expect-error
  await client.act("", { action: [] });
  await client.act("", { actions: ["get 1", { type: "pass" }], ifMatch: 3 }).catch((error: unknown) => {
    if (error instanceof errors.NotYourTurn) return error.actionIndex;
  });
  return [
    await client.getGame(""),
    await client.getGame("", { ifNoneMatch: 3 }),
    await client.getRecord(""),
    await client.getRecord("", { format: "text" }),
  ];
}
"""
ABORTING = """
import { Client } from "projectl-client";

const [url, id, token] = process.argv.slice(2);
const calls = [
  (signal) => new Client(url).getEvents(id, { after: 2, wait: 60, signal }),
  (signal) => new Client(url).follow(id, { after: 2, signal }).next(),
  (signal) => new Client(url).streamEvents(id, { after: 2, signal }).next(),
  (signal) => new Client(url, { signal }).play(id, () => "get 1", { seat: 1 }),
  (signal) => new Client(url).play(id, () => new Promise(() => {}), { seat: 0, signal }),
  (signal) => new Client(url, { token }).host(() => "get 1", { signal }),
  (signal) => new Client("http://127.0.0.1:1", { retrySeconds: 1000 }).getHealth({ signal }),
];
const ends = calls.map((call) => {
  const controller = new AbortController();
  setTimeout(() => controller.abort("stop"), 500);
  return call(controller.signal).then(() => "returned", String);
});
console.log(JSON.stringify(await Promise.all(ends)));
"""


PAGING = """
import { Client } from "projectl-client";

const client = new Client(process.argv[2], { token: process.argv[3], signal: new AbortController().signal });
process.on("warning", () => process.exit(1));
const seats = [{ player: (await client.getMe()).name }, { name: "Bob" }];
const [created] = await Promise.all(Array.from({ length: 12 }, () => client.createGame({ seats })));
await client.playTurn(created.game.id, () => "get 1", { token: created.seat_tokens[0] });
const ids = [];
const cursor = (await client.listMyGames({ limit: 2 })).next_cursor;
for await (const game of client.iterMyGames({ limit: 2, cursor })) if (ids.push(game.id) > 12) break;
console.log(ids.length, new Set(ids).size);
"""


def run(*command, cwd, **variables):
    path = f"{REPO / 'node_modules/.bin'}{os.pathsep}{os.environ['PATH']}"
    program = shutil.which(command[0], path=path) or need(command[0])
    done = subprocess.run([program, *command[1:]], cwd=cwd, env=environment(variables), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    """An empty folder, into which the packed package has been installed."""
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text("{}")
    archive = run("npm", "pack", "--silent", REPO / "sdk/typescript", cwd=folder).strip()
    run("npm", "install", "--offline", "--no-audit", "--no-fund", f"./{archive}", cwd=folder)
    return folder


def test_publint_finds_nothing(project):
    assert "All good" in run("publint", "run", *project.glob("*.tgz"), "--strict", cwd=project)


def test_the_types_narrow_and_the_readmes_and_the_manuals_programs_run(project, server):
    quickstart = (REPO / "examples/quickstart.mts").read_text()
    readme, manual = (
        "".join(re.findall(r"```ts\n(.*?)```", (REPO / page).read_text(), re.DOTALL))
        for page in ("README.md", "docs/typescript.md")
    )
    assert readme == quickstart
    sources = {"quickstart.mts": quickstart, "manual.mts": manual, "narrowing.mts": NARROWING}
    for name, source in sources.items():
        (project / name).write_text(source.replace("http://127.0.0.1:8000", server.url))
    run("tsc", "--strict", "--target", "es2022", "--module", "nodenext", *sources, cwd=project)
    assert re.fullmatch(r"you -?\d+\ngreedy \d+\n", run("node", "quickstart.mjs", cwd=project))
    run("node", "manual.mjs", cwd=project)


def test_a_signal_ends_every_kind_of_wait_and_leaves_nothing_running(project, server, other):
    (project / "aborting.mjs").write_text(ABORTING)
    game, player = other.create_game(PEOPLE).game, other.create_player(secrets.token_hex(8))
    assert json.loads(run("node", "aborting.mjs", server.url, game.id, player.token, cwd=project)) == ["stop"] * 7


def test_a_player_shares_one_signal_plays_its_own_seat_and_lists_from_a_cursor(project, server, other):
    (project / "paging.mjs").write_text(PAGING)
    token = other.create_player(secrets.token_hex(8)).token
    assert run("node", "paging.mjs", server.url, token, cwd=project) == "10 10\n"


def test_a_bot_of_at_most_20_lines_plays_a_league(project, server, other):
    script = shutil.copy(REPO / "examples/league-bot.mjs", project)
    assert len((project / "league-bot.mjs").read_text().splitlines()) <= 20
    made = other.create_league("node", bots=["greedy"], visibility="unlisted")
    variables = {"PROJECTL_URL": server.url, "PROJECTL_TOKEN": other.create_player(secrets.token_hex(8)).token}
    with subprocess.Popen(
        [need("node"), script, made.league.id], env=environment(variables), stdout=subprocess.PIPE
    ) as bot:
        game_id = bot.stdout.readline().split()[0].decode()
        other.cancel_league(made.league.id, token=made.owner_token)
        bot.terminate()
    game = other.get_game(game_id)
    assert (game.league, game.result.reason) == (made.league.id, "deck_empty")
