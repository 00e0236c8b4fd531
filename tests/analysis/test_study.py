import json
import shlex
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from projectl import analysis
from projectl.cli import main
from projectl.records import read_record
from projectl.study import reviewing
from projectl.study.findings import Findings
from projectl.study.report import Tally
from tests.support.processes import run_projectl

pytestmark = pytest.mark.timeout(900)

NAME = "<b>Zoë</b>"
GAMES = [
    f"""Seats: {seats}
[date "2026-03-0{day}"] [game {str(day) * 32}]
Rules: max_rounds=1
Deal: W11 W03 W22 W08 B13 B02 B17 B09
take B13 +B0{day + 3}, get 1, get 1
take W11 +W30, 1 on W11 d3, 2 on W11
seat 0: finish
seat 1: finish
"""
    for day, seats in ((3, f"{NAME}, Bob"), (2, "Cai, Bob"), (1, f"Bob, {NAME}"))
]


@pytest.fixture
def study(tmp_path, monkeypatch):
    monkeypatch.setattr("projectl.study.cache._path", lambda key: tmp_path / "cache" / key)
    monkeypatch.setattr(reviewing, "_start_pool", lambda jobs, stack: stack.enter_context(ThreadPoolExecutor(1)))
    (file := tmp_path / "my games.plg").write_text("\n".join(GAMES))
    return lambda *flags: CliRunner().invoke(main, ["study", str(file), "--level", "1", *flags], catch_exceptions=False)


def test_the_report_agrees_with_the_reviews_and_its_commands_run(study, tmp_path):
    result = study("--player", NAME.upper(), "--json", "--html", tmp_path / "out.html", "--url", "http://here/")
    report, reviews = json.loads(result.stdout), [analysis.review(GAMES[at], level=1) for at in (0, 2)]
    turns = [turn for seat, review in enumerate(reviews) for turn in review["turns"] if turn["seat"] == seat]
    assert (report["games"], report["wins"], report["turns"]) == (2, 1, len(turns))
    assert report["mean_loss"] == pytest.approx(sum(turn["loss"] for turn in turns) / len(turns), abs=0.01)
    assert report["luck"] == pytest.approx(reviews[0]["seats"][0]["luck"] + reviews[1]["seats"][1]["luck"])
    assert [period["first"] for period in report["over_time"]] == ["2026-03-01", "2026-03-03"]
    worst = report["worst_turns"][0]
    assert (report["by_kind"][0]["cause"], worst["link"]) == ("penalty", f"http://here/#/replay/{'3' * 32}?ply=0")
    assert CliRunner().invoke(main, shlex.split(worst["command"])[1:]).exit_code == 0
    page = (tmp_path / "out.html").read_text()
    assert "&lt;B&gt;ZO" in page and "<b>" not in page.lower() and "<rect" in page and "data:image/svg" in page


def test_no_game_is_reviewed_twice_but_a_damaged_review_is(study, tmp_path, monkeypatch):
    first = study("--player", "bob").stdout
    assert "Games: 3." in first and "By kind of mistake" in first
    next((tmp_path / "cache").iterdir()).write_text("[")
    assert study("--player", "bob").stdout == first
    monkeypatch.setattr(reviewing, "_start_pool", None)
    assert study("--player", "bob").stdout == first


def test_an_unknown_name_gets_the_names_that_there_are(study):
    result = study("--player", "Di")
    assert result.exit_code == 1 and "Bob, Cai" in result.stderr


def test_real_processes_review_and_a_bad_record_is_left_out(tmp_path):
    (tmp_path / "games.plg").write_text(f"{GAMES[0]}\nSeats: Bob\nDeal: none\n\n{GAMES[1]}")
    done = run_projectl("study", tmp_path / "games.plg", "--player", "Bob", "--json", "--level", 1, "--jobs", 2)
    assert (done.returncode, json.loads(done.stdout)["games"]) == (1, 2) and "Record 2" in done.stderr


@pytest.mark.parametrize("games", [1, 12, 13, 1_000])
def test_any_number_of_games_makes_at_most_twelve_periods(games):
    tally, replay = Tally("a", None), read_record(GAMES[0])._replace(tags={})
    for number in range(games):
        for seat in (0, 1):
            tally.add(reviewing.Seated("file", number, replay, seat), Findings([], 1.0, 0.5, 0))
    periods = tally.study()["over_time"]
    assert len(periods) <= 12 and sum(each["games"] for each in periods) == games == tally.study()["wins"]
    assert periods[-1]["last"] == f"game {games}"


@pytest.mark.parametrize(
    ("tags", "lucks"),
    [
        ([{"date": "May 8"}, {"date": "June 2"}], [0, 1]),
        ([{"date": "2026-06-02"}, {"date": "2026-05-08"}], [1, 0]),
        ([{}, {"date": "2026-06-02"}, {"date": "2026-05-08"}], [0, 1, 2]),
        ([{"date": "2026-06-02", "time": time} for time in ("19:30:00", "09:00:00")], [1, 0]),
    ],
)
def test_time_runs_forwards(tags, lucks):
    tally = Tally("a", None)
    for number, each in enumerate(tags):
        game = reviewing.Seated("file", number, read_record(GAMES[0])._replace(tags=each), 0)
        tally.add(game, Findings([], number, 1, 0))
    assert [period["luck"] for period in tally.study()["over_time"]] == lucks
