"""Every benchmark runs at a tiny size. Nothing here looks at a time."""

import json
from math import isfinite

import pytest
from click.testing import CliRunner

from benchmarks import __main__ as command
from benchmarks.figures import Failed, Figure, Size
from benchmarks.games import action_requests, create
from benchmarks.servers import port_of
from benchmarks.wire import Connection, send_all
from tests.support.processes import ForkedServe

TINY = Size(
    rounds=1, seconds=0.2, actions=16, games=1, streams=6, stored=40, turns=2, tournament_games=2, arena_games=1
)


@pytest.fixture(autouse=True)
def forked_servers(monkeypatch):
    for module in ("answering", "workers", "servers", "tournaments"):
        monkeypatch.setattr(f"benchmarks.{module}.Serve", ForkedServe)


def figures_of(name, size=TINY):
    figures = {figure.label: figure.value for figure in command.BENCHMARKS[name](size)}
    assert figures and all(map(isfinite, figures.values()))
    return figures


@pytest.mark.parametrize("name", sorted(command.BENCHMARKS.keys() - {"cpu", "storage"}))
def test_a_benchmark_runs_to_its_figures(name):
    figures_of(name)


def test_the_floor_answers_as_much_as_the_server():
    figures = figures_of("cpu", TINY._replace(actions=40))  # A game's first answers are smaller.
    assert figures["Floor: size of an answer"] == pytest.approx(figures["Server: size of an answer"], rel=0.1)


def test_a_game_s_size_covers_its_events_and_receipts():
    figures = figures_of("storage")
    assert 200 * figures["Actions in a game: mean"] < 1000 * figures["A finished game: largest"] <= 64_000
    assert 1 < figures["A packed game: largest"] <= 4


def test_a_load_counts_real_actions_and_stops_at_a_refused_one(server):
    connection = Connection(port_of(server))
    game_id, tokens = create(connection, seed=0)
    messages = action_requests(game_id, tokens, 0)
    answers = send_all([connection], [messages])
    game = connection.call("GET", f"/v1/games/{game_id}")
    assert (game["status"], game["ply"]) == ("finished", len(answers.latencies))
    with pytest.raises(Failed, match="game_over"):
        send_all([connection], [action_requests(game_id, tokens, 0)])
    connection.close()


@pytest.fixture
def run(monkeypatch):
    def broken(size):
        raise Failed("No answer.")

    figures = [Figure("Cost", 2.5, "x", at_most=2), Figure("Gain", 3.0, "x", at_least=3), Figure("Pace", 1234.5)]
    monkeypatch.setitem(command.BENCHMARKS, "engine", lambda size: figures)
    monkeypatch.setitem(command.BENCHMARKS, "cpu", broken)
    return lambda *arguments: CliRunner().invoke(command.main, arguments)


def test_each_figure_stands_beside_its_target(run):
    assert run("engine", "--markdown").stdout.splitlines()[-3:] == [
        "| `engine` | Cost | 2.50x | at most 2x | missed |",
        "|  | Gain | 3.00x | at least 3x | met |",
        "|  | Pace | 1,234 |  |  |",
    ]
    assert run("engine").stdout.splitlines()[-3].split() == ["Cost", "2.50x", "at", "most", "2x", "missed"]


def test_a_benchmark_that_cannot_run_fails_the_command_and_spares_the_others(run):
    result = run("cpu", "engine", "--json")
    assert (result.exit_code, result.stderr) == (1, "cpu could not run: No answer.\n")
    assert [figure["met"] for figure in json.loads(result.stdout)["benchmarks"]["engine"]] == [False, True, None]
