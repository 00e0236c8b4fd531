import json
import re

import pytest
from click.testing import CliRunner

from projectl import analysis
from projectl.cli import main
from tests.support.games import random_game

pytestmark = pytest.mark.timeout(900)  # The first test may have to compile.

RECORDS = [random_game(seed, leaving=0, players=2, rules={"max_rounds": 2}).record() for seed in (1, 2)]


def analyse(*arguments, records=RECORDS):
    lines = "".join(f"{json.dumps(record)}\n" for record in records)
    return CliRunner().invoke(main, ["analyse", "-", "--level", "1", *arguments], input=lines, catch_exceptions=False)


def test_json_is_the_review_of_each_record_or_of_the_chosen_one():
    reviews = [analysis.review(record, level=1) for record in RECORDS]
    assert list(map(json.loads, analyse("--json").stdout.splitlines())) == reviews
    assert json.loads(analyse("--json", "--game", "2").stdout) == reviews[1]


def test_the_text_has_each_mark_with_its_better_turn_and_each_seat():
    review, text = analysis.review(RECORDS[0], level=1), analyse("--game", "1").stdout
    marked = [turn for turn in review["turns"] if turn["mark"]]
    assert text.count("better:") == len(marked) > 0
    assert all(re.search(rf"{turn['loss']:.2f} +{turn['win_loss']:.0%} +\S+ +{turn['mark']}", text) for turn in marked)
    assert text.splitlines()[-2].split()[:3] == ["right", "(1)", f"{review['seats'][1]['mean_loss']:.2f}"]


def test_a_bad_record_is_reported_and_the_next_is_reviewed():
    result = analyse("--json", records=[RECORDS[0] | {"actions": 3}, RECORDS[1]])
    assert result.exit_code == 1
    assert "Record 1" in result.stderr
    assert json.loads(result.stdout)["status"] == "finished"
