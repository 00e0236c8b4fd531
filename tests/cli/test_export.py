import csv
import json
import os
import pty
import subprocess
import sys
from contextlib import suppress

import pytest
from click.testing import CliRunner

from projectl.cli import export as command
from projectl.cli import main
from projectl.records import table_files
from projectl.search import installation
from tests.support.shared import REPO

FIXTURES = REPO / "tests/fixtures/records"
TYPED = FIXTURES / "v1-typed.plg"
FILES = [FIXTURES / "v1-turns.json", FIXTURES / "v1-solo.json", TYPED]


def export(*arguments, data=None):
    return CliRunner().invoke(main, ["export", *map(str, arguments)], input=data, catch_exceptions=False)


def rows(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("suffix", ["csv", "csv.gz", "parquet"])
def test_the_two_tables_answer_a_query(tmp_path, monkeypatch, suffix):
    duckdb = pytest.importorskip("duckdb")
    pytest.importorskip("pyarrow")
    monkeypatch.setattr(table_files, "_ROWS_PER_BATCH", 3)
    monkeypatch.setattr(table_files, "_BATCHES_PER_GROUP", 2)
    games, plies = tmp_path / f"games.{suffix}", tmp_path / f"plies.{suffix}"
    result = export(*FILES, "--games", games, "--plies", plies)
    assert (result.exit_code, result.stderr) == (0, "Exported 3 games.\n")
    assert duckdb.sql(
        f"""SELECT mode, finished, winner, score_0, name_1, plies, count(*) FROM '{games}' JOIN '{plies}' USING (game)
        GROUP BY game, mode, finished, winner, score_0, name_1, plies ORDER BY game"""
    ).fetchall() == [
        ("turns", True, 1, 6, "greedy", 74, 74),
        ("solo", True, None, 12, None, 28, 28),
        ("turns", False, None, 1, "bob", 12, 12),
    ]
    assert duckdb.sql(
        f"""SELECT turn, name, type, puzzle, notation, completed, points, score, comment FROM '{plies}'
        WHERE game = 3 AND ply IN (3, 6) ORDER BY ply"""
    ).fetchall() == [
        (1, "Ann Lee", "place", "W11", "2 on W11", 1, 1, 1, "A quick first point."),
        (2, "bob", "take_blind", "B14", "blind B14", 0, 0, -3, None),
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@A1", " =1"])
def test_text_that_looks_like_a_formula_stays_text_in_csv(tmp_path, text):
    record = json.loads((FIXTURES / "v1-substitutes.json").read_text())
    record["seats"][0]["name"], record["actions"][0]["comment"] = text, f'{text}, "é"\r\nmore'
    export("-", "--games", tmp_path / "g.csv", "--plies", tmp_path / "p.csv", data=json.dumps(record))
    (game,), ply = rows(tmp_path / "g.csv"), rows(tmp_path / "p.csv")[0]
    assert (game["name_0"], game["score_0"], ply["comment"]) == (f"'{text}", "-8", f'\'{text}, "é"\r\nmore')


@pytest.mark.parametrize("separator", ",;\t")
def test_no_cell_becomes_a_formula_whatever_the_separator(tmp_path, separator):
    record = json.loads((FIXTURES / "v1-substitutes.json").read_text())
    record["seats"][0]["name"], record["tags"] = "Bo;=6*7;", {"a": ";=1"}
    record["actions"][0]["comment"] = 'a;"=1\n=2\t@3; -4'
    export("-", "--games", tmp_path / "g.csv", "--plies", tmp_path / "p.csv", data=json.dumps(record))
    assert json.loads(rows(tmp_path / "g.csv")[0]["tags"]) == record["tags"]
    for name in ("g.csv", "p.csv"):
        with (tmp_path / name).open(newline="", encoding="utf-8") as file:
            cells = [cell.strip() for row in csv.reader(file, delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@")) and not cell[1:].isdecimal()] == []


def test_a_workbook_keeps_text_as_text_and_goes_on_in_another_sheet(tmp_path, monkeypatch):
    openpyxl = pytest.importorskip("openpyxl")
    monkeypatch.setattr(table_files, "_ROWS_PER_SHEET", 2)
    text = 'Seats: "=1+1", "<r>Renée & Co</r>"\nDeal: W11 W03 W22 W08 B13 B02 B17 B09\nget 1\n'
    assert export("-", "--games", tmp_path / "g.xlsx", data=text * 3).exit_code == 0
    first, second = openpyxl.load_workbook(tmp_path / "g.xlsx")
    row = {heading.value: (cell.value, cell.data_type) for heading, cell in zip(*second.rows, strict=True)}
    assert (row["name_0"], row["name_1"]) == (("=1+1", "s"), ("<r>Renée & Co</r>", "s"))
    assert (row["game"], first.max_row) == ((3, "n"), 3)


def test_a_bad_record_is_reported_and_the_others_are_written(tmp_path):
    result = export("-", TYPED, "--games", tmp_path / "g.csv", data="{}\n" + FILES[0].read_text())
    assert result.exit_code == 1 and "Record 1" in result.stderr
    assert [(row["game"], row["record"]) for row in rows(tmp_path / "g.csv")] == [("1", "2"), ("2", "1")]


def test_without_a_valid_record_an_older_table_is_kept(tmp_path):
    (table := tmp_path / "g.csv").write_text("older")
    assert export(tmp_path / "absent.json", "--games", table).exit_code == 1
    assert list(tmp_path.iterdir()) == [table] and table.read_text() == "older"


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ([], "--games, --plies and --steps"),
        (["--games", "g.xls"], ".parquet, .xlsx"),
        (["--games", "t.csv", "--plies", "./t.csv"], "twice"),
        (["--games", "g.parquet"], "projectl[data]"),
        (["--steps", "s.csv"], "must end in .npz"),
        (["--steps", "-"], "must end in .npz"),
        (["--steps", "s.npz"], "projectl[sim]"),
    ],
)
def test_outputs_that_cannot_work_are_refused_first(tmp_path, monkeypatch, flags, words):
    monkeypatch.chdir(tmp_path)
    for module in (command, installation):
        monkeypatch.setattr(module, "find_spec", lambda name: None)
    result = export(TYPED, *flags)
    assert result.exit_code and words in result.stderr and not list(tmp_path.iterdir())


def test_a_terminal_gets_a_progress_bar(tmp_path):
    screen, terminal = pty.openpty()
    arguments = [sys.executable, "-m", "projectl", "export", *FILES, "--plies", tmp_path / "p.csv"]
    with subprocess.Popen(arguments, stderr=terminal, env=os.environ | {"TERM": "xterm"}) as process:
        os.close(terminal)
        shown = b""
        with open(screen, "rb", buffering=0) as file, suppress(OSError):  # Linux ends a terminal with an error.
            while part := file.read(4096):
                shown += part
    assert process.returncode == 0 and b"Exporting" in shown and b"Exported 3 games" in shown
