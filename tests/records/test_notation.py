"""The text notation: what it means, that it loses nothing, and what it says of a mistake."""

import io
import json
import pickle
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from projectl.engine.lowlevel import printable
from projectl.records import InvalidRecord, NotationError, read_file, read_record, record_to_text, text_to_record
from projectl.records.files import entries
from projectl.records.names import check_name
from tests.support.games import random_game
from tests.support.shared import REPO

FIXTURES = REPO / "tests/fixtures/records"
TYPED = (FIXTURES / "v1-typed.plg").read_text()
RECORD = text_to_record(TYPED)
RELEASED = [json.loads(path.read_bytes()) for path in sorted(FIXTURES.glob("v1-*.json"))]
TEXTS = [TYPED, *map(record_to_text, RELEASED)]
SHORT = random_game(1, leaving=0, players=2, rules={"max_rounds": 1})

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=300)


def mistake(text):
    with pytest.raises(NotationError) as caught:
        text_to_record(text)
    return caught.value


def test_a_typed_game_means_what_it_says():
    assert RECORD["seats"] == [{"name": "Ann Lee", "bot": None}, {"name": "bob", "bot": None}]
    assert RECORD["tags"] == {"event": "Club night"}
    assert RECORD["actions"][2] == {
        "seat": 0,
        "action": {"type": "place", "puzzle": "W11", "piece": "2", "cells": [[3, 2], [3, 3]]},
        "comment": "A quick first point.",
    }
    assert RECORD["actions"][5] == {"seat": 1, "action": {"type": "take_blind", "color": "black"}}
    assert RECORD["actions"][10]["action"]["placements"] == [
        {"puzzle": "W12", "piece": "2", "cells": [[2, 1], [2, 2]]},
        {"puzzle": "B14", "piece": "1", "cells": [[4, 0]]},
    ]
    assert RECORD["deal"]["black"] == ["B13", "B02", "B17", "B09", "B14", "B01", "B03", "B04", "B05", None, None, None]


def test_naming_five_blacks_does_not_make_a_deck_of_five():
    replay = read_record("Seats: a, b\nDeal: W11 W03 W22 W08 B13 B02 B17 B09\ntake B13 +B01")
    assert (replay.state.phase, replay.view()["decks"], replay.warnings()) == ("main", {"white": 28, "black": 7}, [])
    assert not replay.deal_known


@pytest.mark.slow
def test_any_game_at_any_ply_converts_without_loss():
    modes = set()
    for seed in range(120):
        game = random_game(seed, leaving=0.01)
        modes.add(game.first.setup.mode.name)
        for record in (game.record(), game.record(Random(seed).randrange(len(game.steps)))):
            assert text_to_record(record_to_text(record)) == record, seed
    assert modes == {"turns", "solo", "line_clear"}


@pytest.mark.parametrize("record", RELEASED, ids=lambda record: record["mode"])
def test_the_records_of_the_first_release_convert_without_loss(record):
    assert text_to_record(record_to_text(record)) == record


def test_short_decks_and_partly_known_ones_convert_without_loss():
    record = SHORT.record(0)
    record["deal"] = {"white": ["W01", "W02", "W03", "W04", None, "W09", None], "black": record["deal"]["black"][:5]}
    text = record_to_text(record)
    assert "Decks: 7 white, 5 black\n" in text and text.endswith("Undrawn: W? W09\n")
    assert text_to_record(text) == record


def test_a_turn_is_one_short_line():
    text = record_to_text(RELEASED[-1])
    assert len(text) < len(json.dumps(RELEASED[-1], separators=(",", ":"))) / 3
    assert len(text.splitlines()) < len(RELEASED[-1]["actions"]) / 2


awkward = st.sampled_from(
    [*" \"'\\{}[]#:,;()-\u201d\u2019\u00a0\u2028\ufeff\uff5d\uff3cnu0\u0130\u00df", "seat 1", "Deal"]
)
lines = st.lists(awkward | st.characters(exclude_categories=["Cc", "Cs"]), max_size=6).map("".join)
names = lines.filter(lambda text: check_name(text) is None)
comments = st.lists(lines | st.sampled_from("\n\r\t"), min_size=1, max_size=4).map("".join).filter(bool)


@pytest.mark.slow
@seeded
@given(names, names | st.none(), names | st.none(), st.dictionaries(names, lines, min_size=1, max_size=3), comments)
def test_any_name_tag_and_comment_converts_without_loss(name, bot, other, tags, comment):
    record = SHORT.record() | {"seats": [{"name": name, "bot": bot}, {"name": other, "bot": None}], "tags": tags}
    record["actions"][1]["comment"] = comment
    assert text_to_record(record_to_text(record).encode()) == record


@pytest.mark.parametrize(
    "retype",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"), id="Notepad"),
        pytest.param(lambda text: text.replace("\n", "\r").encode("utf-16"), id="UTF-16 and CR"),
        pytest.param(lambda text: text.replace(" ", " \t\u00a0").replace(",", " , ").encode(), id="more spaces"),
        pytest.param(
            lambda text: re.sub(r" ?([,:+&]) ?|(?<=\d) | (?=[WB]\d)", r"\1", text).encode(), id="fewer spaces"
        ),
        pytest.param(lambda text: re.sub('"(.*)"', "\u201c\\1\u201d", text).encode(), id="curly quotes"),
        pytest.param(lambda text: re.sub('"(.*)"', "\u201c\\1\u201d", text).encode("cp1252"), id="Word"),
        pytest.param(lambda text: re.sub(r"(?m)^\d\. [^:]*: ", "", text).encode(), id="no labels"),
        pytest.param(lambda text: text.replace(". bob:", ". SEAT 1:").replace(" on ", " ").encode(), id="terse"),
        pytest.param(lambda text: re.sub(r"([WB])0", r"\1", text).encode(), id="no zeros"),
    ],
)
def test_a_file_reads_the_same_however_it_was_typed(tmp_path, retype):
    (tmp_path / "game.plg").write_bytes(retype(TYPED))
    assert [replay.record() for replay in read_file(tmp_path / "game.plg")] == [RECORD]
    assert read_record(retype(TYPED)).record() == RECORD


@pytest.mark.parametrize("text", TEXTS, ids=range(len(TEXTS)))
def test_letter_case_and_a_word_processors_dashes_make_no_difference(text):
    game = read_record(text)
    for retyped in (text.upper(), text.lower(), text.replace("-", "\u2013")):
        assert read_record(retyped).steps == game.steps


@pytest.mark.parametrize(
    ("old", "new", "place", "words"),
    [
        ("take W11", "grab W11", (6, 13), "an action: take, blind"),
        ("take W11", "take W12", (6, 13), "Legal here: take W11, take W03"),
        ("take W11", "take W33", (6, 18), "W01 to W32"),
        (" +W30", "", (6, 21), "turns up 1 new white card"),
        ("+W30", "+B04", (6, 23), "B04 cannot appear here"),
        ("+W30", "+W03", (6, 23), "seen before"),
        ("W11 d3", "W11", (6, 36), "Write d3, c4 or d4"),
        ("W11 d3", "W11 a1", (6, 37), "cannot cover a1"),
        ("W11 d3", "W11 f3", (6, 37), "a1 to e5"),
        ("1 on W11", "1 on W03", (6, 33), "Use W11"),
        ("1 on W11 d3", "4O on W11", (6, 28), "does not fit"),
        ("1 on W11 d3", "3L on W11", (6, 28), "Legal here: 1 on W11 d3 or 2 on W11"),
        ("d3, 2", "d3 2", (6, 40), "a comma"),
        ("point.}", "point.", (6, 50), "not closed"),
        (", blind B14", "", (8, 13), "turn of bob, not of Ann Lee. bob has 1 action left"),
        ("blind B14", "blind black", (7, 45), "1 new black card"),
        ("1. bob", "1. rob", (7, 4), "Write Ann Lee or bob"),
        ("for 3L", "for 4L", (8, 13), "swap 2 for 3I"),
        (" B09\n", "\n", (4, 35), "4 white and 4 black"),
        (" B09\n", " B13\n", (4, 36), "named twice"),
        ('[event "Club night"]', "Event: Club night", (3, 1), "a tag is like"),
        ('[event "Club night"]', "Mode: solo", (3, 1), "use turns"),
        ('[event "Club night"]', "Rules: quick, refill=never", (3, 22), "immediate, end_of_turn"),
        ('[event "Club night"]', "Rules: black_cards=2", (3, 8), "from 5 to 20"),
        ('[event "Club night"]', "Version: 2", (3, 10), "Upgrade projectl"),
        ('[event "Club night"]', "Result: 3, 1", (3, 9), "not over"),
        ('[event "Club night"]', "Undrawn: W30", (3, 10), "has been drawn"),
        ("get 1\n", "get 1\nSeats: x\n", (10, 1), "second record"),
    ],
)
def test_a_mistake_is_told_with_its_place_and_what_would_be_right(old, new, place, words):
    error = mistake(TYPED.replace(old, new, 1))
    assert (error.line, error.column) == place and words in error.detail
    assert f"line {place[0]}, column {place[1]}" in str(pickle.loads(pickle.dumps(error)))


def test_a_result_is_checked_in_any_usual_spelling():
    text = record_to_text(RELEASED[-1])
    for spelling in ("6-20", "6 : 20", "6 \u2013 20", "6 20"):
        assert text_to_record(text.replace("6, 20", spelling))["result"]["scores"] == [6, 20]
    assert "the scores 6, 20" in mistake(text.replace("6, 20", "20, 6")).detail


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16-be", "utf-32"])
def test_a_name_keeps_its_letters_however_the_text_was_saved(encoding):
    record = text_to_record(TYPED.replace("bob", "Zo\u00eb").encode(encoding))
    assert record["seats"][1]["name"] == "Zo\u00eb"
    assert read_record(json.dumps(record, ensure_ascii=False).encode(encoding)).seats[1].name == "Zo\u00eb"


@pytest.mark.parametrize(
    ("text", "words"),
    [("#\n" * 200_000, "100,000 lines"), ("x" * 30_000, "20,000 characters"), ("x" * (9 << 20), "8 MiB")],
    ids=["lines", "line", "size"],
)
def test_text_past_a_limit_is_refused(text, words):
    with pytest.raises(InvalidRecord, match=words):
        text_to_record(text)


def test_a_mistyped_header_line_does_not_cut_a_record_in_two():
    assert len(list(entries(io.BytesIO(TYPED.replace("Deal:", "Dtae: today\nDeal:").encode())))) == 1


def test_cards_that_come_back_after_a_recycle_need_no_name_but_must_be_right():
    text = "Seats: a, b\nRules: black_cards=5\nDeal: W1 W2 W3 W4 B1 B2 B3 B4\nrecycle black B4 B3 B2 B1 +B5"
    assert read_record(text).view()["rows"]["black"] == ["B05", "B04", "B03", "B02"]
    assert text_to_record(f"{text} +B4 +B3") == text_to_record(text)
    assert "It brings back B01" in mistake(f"{text}, blind B2").detail


def test_a_file_may_hold_many_records_and_names_the_one_at_fault(tmp_path):
    unplayed = record_to_text(SHORT.record(0))
    (tmp_path / "many.plg").write_text(unplayed + "".join(TEXTS) + '[a "b"]\n' + unplayed + TYPED.replace("get", "got"))
    records = read_file(tmp_path / "many.plg")
    expected = [SHORT.record(0), RECORD, *RELEASED, SHORT.record(0) | {"tags": {"a": "b"}}]
    assert [next(records).record() for _ in expected] == expected
    with pytest.raises(NotationError, match=f"Record {len(expected) + 1}, from line") as caught:
        next(records)
    assert "got 1" in (tmp_path / "many.plg").read_text().splitlines()[caught.value.line - 1]


WORDS = sorted({word for text in TEXTS for word in re.findall(r"\w+|\W", text)} | {"Decks:", "W?", "resign", "\\", "="})


@pytest.mark.slow
@settings(seeded, max_examples=1000)
@given(
    st.sampled_from(TEXTS),
    st.randoms(use_true_random=True),
    st.lists(st.sampled_from(WORDS) | awkward | st.text(max_size=2), max_size=3),
)
def test_any_change_gives_a_valid_record_or_an_error_with_its_place(text, rng, inserted):
    words = re.findall(r"\w+|\W", text)
    at = rng.randrange(rng.choice([60, len(words)]))
    words[at : at + rng.choice([0, 1, 1, 2, 20, 10_000])] = inserted
    changed = "".join(words)
    try:
        record = text_to_record(changed)
    except NotationError as error:
        line = re.split(r"\r\n?|\n", changed)[error.line - 1]
        assert 1 <= error.column <= len(line) + 1
        assert printable(error.detail) == error.detail and error.detail.endswith(".") and len(error.detail) < 700
    else:
        assert read_record(record).record() == record
