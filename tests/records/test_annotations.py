import copy
import pickle

import pytest

from projectl.engine import Malformed, action_to_json
from projectl.records import (
    MAX_COMMENT_LENGTH,
    MAX_TAG_NAME_LENGTH,
    MAX_TAG_VALUE_LENGTH,
    MAX_TAGS,
    InvalidRecord,
    RecordSeat,
    check_tags,
    read_record,
    write_record,
)
from tests.support.games import random_game

GAME = random_game(1, leaving=0, players=2, rules={"max_rounds": 2})
TAGS = {"event": "Club <night>", "場所": "", "date": "2026-03-01"}
COMMENTS = {1: "A first take.", 4: "Two\nlines"}


def annotated(tags=TAGS, comments=COMMENTS):
    actions = [(step.seat, action_to_json(step.action)) for step in GAME.steps]
    return write_record([RecordSeat("left"), RecordSeat("right")], GAME.deal, actions, GAME.states[-1], tags, comments)


def test_tags_and_comments_are_written_and_read_back():
    record = annotated()
    assert record["tags"] == TAGS and record["actions"][0]["comment"] == "A first take."
    replay = read_record(record)
    assert (list(replay.tags.items()), replay.comments) == (list(TAGS.items()), COMMENTS)


def test_a_record_with_neither_has_no_new_field():
    record = annotated({}, {2: "", 999: "past the end"})
    assert record == GAME.record() and "tags" not in record
    assert all(list(move) == ["seat", "action"] for move in record["actions"])


def test_a_replay_is_still_a_tuple_of_five_and_its_copies_keep_the_annotations():
    replay = read_record(annotated())
    _seats, deal, _deal_known, first, steps = replay
    assert (deal, first, steps) == GAME
    for other in (replay._replace(deal_known=False), copy.copy(replay), pickle.loads(pickle.dumps(replay))):
        assert (other.tags, other.comments, other.steps) == (TAGS, COMMENTS, steps)


def test_the_limits_themselves_are_allowed():
    tags = {f"{number:0{MAX_TAG_NAME_LENGTH}}": "x" * MAX_TAG_VALUE_LENGTH for number in range(MAX_TAGS)}
    assert read_record(annotated(tags, {1: "x" * MAX_COMMENT_LENGTH})).tags == tags


@pytest.mark.parametrize(
    ("tags", "path", "words"),
    [
        (["a"], "tags", "object of strings"),
        ({str(number): "" for number in range(MAX_TAGS + 1)}, "tags", "at most 32 tags"),
        ({"": "x"}, "tags", "cannot name a tag"),
        ({"round": 3}, "tags.round", "string"),
        ({"a": "x" * (MAX_TAG_VALUE_LENGTH + 1)}, "tags.a", "at most 256"),
        ({"a": "two\nlines"}, "tags.a", "U+000A"),
    ],
)
def test_a_bad_tag_is_named(tags, path, words):
    with pytest.raises(Malformed) as caught:
        check_tags(tags)
    assert caught.value.path == path and words in caught.value.detail
    with pytest.raises(InvalidRecord) as refused:
        read_record(GAME.record() | {"tags": tags})
    assert refused.value.path == path


@pytest.mark.parametrize("comment", [5, "x" * (MAX_COMMENT_LENGTH + 1), "\x1b[2J"], ids=["number", "long", "escape"])
def test_a_bad_comment_is_named_with_its_ply(comment):
    with pytest.raises(InvalidRecord) as caught:
        read_record(annotated(comments={3: comment}))
    assert (caught.value.ply, caught.value.path) == (3, "actions.2.comment")
