import gzip
import json

from click.testing import CliRunner

from projectl.cli import main
from tests.support.games import random_game
from tests.support.shared import REPO

TYPED = REPO / "tests/fixtures/records/v1-typed.plg"
RECORDS = [random_game(seed).record() for seed in range(4)]
LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)


def convert(*arguments, data=None):
    return CliRunner().invoke(main, ["convert", *map(str, arguments)], input=data, catch_exceptions=False)


def test_many_records_go_to_text_and_back(tmp_path):
    assert convert("-", tmp_path / "games.PLG.gz", data=LINES).exit_code == 0
    assert gzip.decompress((tmp_path / "games.PLG.gz").read_bytes()).count(b"Seats: ") == 4
    assert list(map(json.loads, convert(tmp_path / "games.PLG.gz", "-").stdout.splitlines())) == RECORDS


def test_game_picks_one_and_to_names_the_format():
    assert json.loads(convert("-", "-", "--game", 3, "--to", "json", data=LINES).stdout) == RECORDS[2]


def test_unknown_cards_stay_unknown_and_the_file_has_ordinary_permissions(tmp_path):
    convert(TYPED, tmp_path / "game.json")
    assert json.loads((tmp_path / "game.json").read_text())["deal"]["white"][8:] == [None] * 24
    (tmp_path / "other").touch()
    assert (tmp_path / "game.json").stat().st_mode == (tmp_path / "other").stat().st_mode


def test_a_bad_record_leaves_the_output_as_it_was(tmp_path):
    (file := tmp_path / "games.plg").write_text(text := TYPED.read_text() + TYPED.read_text().replace("get", "got"))
    result = convert(file, file)
    assert result.exit_code == 1 and "Record 2" in result.stderr and "line 18, column" in result.stderr
    assert list(tmp_path.iterdir()) == [file] and file.read_text() == text


def test_a_name_that_tells_no_format_is_refused(tmp_path):
    result = convert(TYPED, tmp_path / "game.doc")
    assert result.exit_code == 2 and "--to" in result.stderr
