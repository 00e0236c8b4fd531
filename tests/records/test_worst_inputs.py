"""Inputs that are made to crash a parser or to keep it busy. Work is counted here, and timed by `bench parsing`."""

import io
import sys
import unicodedata
from contextlib import suppress
from random import Random

import pytest
import requests
from flask import Request

from projectl.api import parsing
from projectl.api.schemas.records import Record
from projectl.bots.spec import BotNotLoaded, parse_spec
from projectl.domain.player import fold_name
from projectl.records import InvalidRecord, NotationError, check_comment, read_record, text_to_record
from projectl.records.files import entries
from projectl.records.normal_forms import normalize
from projectl.records.notation import parser, scanner
from projectl.records.text import decode, text_lines
from tests.support.fuzzing import SAMPLES, damaged

HEAD = "Seats: Zo\u00eb, b\nDeal: W11 W03 W22 W08 B13 B02 B17 B09\n"
FORMS = ["NFC", "NFD", "NFKC", "NFKD"]


def test_the_samples_are_valid_until_they_are_damaged():
    assert all(read_record(sample).steps for sample in SAMPLES)


@pytest.mark.parametrize("seed", range(4))
def test_a_damaged_record_opens_or_raises_the_documented_error(seed):
    rng, opened = Random(seed), 0
    for _ in range(400):
        given = damaged(rng)
        try:
            opened += bool(read_record(given))
        except InvalidRecord as error:
            assert error.detail.encode() and len(error.detail) < 700, given
        if isinstance(given, bytes):
            with suppress(InvalidRecord):
                for entry in entries(io.BytesIO(given)):
                    entry.read()
    assert 20 < opened < 380


@pytest.mark.parametrize("form", FORMS)
def test_normal_forms_are_those_of_the_standard_library(form):
    rng = Random(0)
    marks, others = "\u0301\u0308\u0316\u0323\u0344\u0345\u0f73\uff9e\u034f\u00a8 \ud800", "ae\u1f82\u304b\u1100\u1161"
    for _ in range(300):
        text = "".join(rng.choices(marks * 10 + others, k=rng.randrange(200)))
        assert normalize(form, text) == unicodedata.normalize(form, text)


@pytest.fixture
def swaps(monkeypatch):
    """For each call of `unicodedata.normalize`, how many steps its insertion sort takes."""
    real, counts = unicodedata.normalize, []

    def counting(form, text):
        steps, run = 0, []
        for char in "".join(real("NFKD" if "K" in form else "NFD", char) for char in text):
            rank = unicodedata.combining(char)
            run = [*run, rank] if rank else []
            steps += sum(earlier > rank for earlier in run)
        counts.append(steps)
        return real(form, text)

    monkeypatch.setattr(unicodedata, "normalize", counting)
    return counts


def test_a_long_run_of_any_marks_is_in_order_before_it_is_normalized(request):
    chars = (
        char
        for char in map(chr, range(sys.maxunicode + 1))
        if unicodedata.combining(char) or unicodedata.decomposition(char)
    )
    marks = [char for char in chars if unicodedata.combining(unicodedata.normalize("NFKD", char)[0])]
    swaps = request.getfixturevalue("swaps")
    normalize("NFKC", " a ".join(f"\u0345{mark}" * 16 for mark in marks))
    assert swaps and not any(swaps)


@pytest.mark.parametrize("between", ["", "\u034f"], ids=["adjacent", "joined once the invisible is gone"])
def test_folding_a_name_sorts_no_marks_one_by_one(swaps, between):
    name = "a" + f"\u0301{between}" * 200 + f"\u0316{between}" * 200
    assert fold_name(name) == "\u00e1" + "\u0316" * 200 + "\u0301" * 199
    with pytest.raises(NotationError, match="No seat has this name"):
        text_to_record(f"{HEAD}{name}: get 1")
    assert sum(swaps) < len(name)


def test_a_seat_is_found_under_a_spelling_that_is_longer_than_any_name():
    padded = "ZOE\u0308" + " \u200b" * 5_000
    assert text_to_record(f"{HEAD}{padded}: get 1") == text_to_record(f"{HEAD}get 1")


def test_each_of_many_comments_is_checked_once_and_all_count_for_the_length(monkeypatch):
    checked = []
    monkeypatch.setattr(parser, "check_comment", lambda text: checked.append(check_comment(text)))
    assert text_to_record(f"{HEAD}get 1 {'{a}' * 1_000}")["actions"][0]["comment"] == "\n".join("a" * 1_000)
    assert sum(map(len, checked)) == 1_000
    with pytest.raises(NotationError, match="at most 2000 characters, not 2001"):
        text_to_record(f"{HEAD}get 1 {'{a}' * 1_001}")


def test_a_long_line_can_pause_at_each_action_and_comment(monkeypatch):
    chances = []
    monkeypatch.setattr(scanner, "paced", lambda items: (chances.append(item) or item for item in items))
    solo = "Seats: a\nRules: may_pass=on\nDeal: W1 W2 W3 W4 W5 W6 W7 W8 W9\n"
    text_to_record(f"{solo}pass, pass {'{}' * 100}")
    assert len(set(chances)) == 102


def test_a_chunked_body_can_pause_after_every_kilobyte(monkeypatch):
    body, chances = b"#" * 100_000, []
    monkeypatch.setattr(parsing, "paced", lambda items: (chances.append(item) or item for item in items))
    environ = {"CONTENT_TYPE": "text/plain", "wsgi.input": io.BytesIO(body), "wsgi.input_terminated": True}
    assert parsing.read_body(Request(environ), Record())[0] == body
    assert max(map(len, chances)) <= 1024


def test_stray_bytes_cost_no_python_call_each():
    data, calls = b"\xe9" * 100_000, []
    sys.setprofile(lambda *event: calls.append(None))
    try:
        texts = [decode(data), *text_lines(io.BytesIO(data), len(data))]
    finally:
        sys.setprofile(None)
    assert texts == ["\u00e9" * len(data)] * 2 and len(calls) < len(data) / 100


@pytest.mark.parametrize(
    ("encoding", "stray", "read"),
    [
        ("utf-8", b"\x93\x81", "\u201c\ufffd"),
        ("utf-16-le", b"\x00\xdc", "\ufffd"),
        ("utf-32-be", b"\xff" * 4, "\ufffd"),
    ],
)
def test_a_stray_byte_spoils_no_other_character_of_a_long_text(encoding, stray, read):
    text = "a\u00e9\u20ac\U0001f600 " * 10_000
    data = f"\ufeff{text}".encode(encoding) + stray + text.encode(encoding)
    assert decode(data) == "".join(text_lines(io.BytesIO(data), len(data))) == text + read + text


def test_a_bot_with_too_long_a_text_is_refused_unread():
    assert parse_spec("greedy,a=".ljust(32_767, "x")).target == "greedy"
    with pytest.raises(BotNotLoaded, match="at most 32,767 characters"):
        parse_spec("cmd:".ljust(32_768, "x"))


@pytest.mark.parametrize(("count", "status"), [(4, 200), (6, 431)])
def test_the_headers_of_a_request_have_a_limit_together(server, count, status):
    headers = {f"X-Filler-{number}": "," * 7_900 for number in range(count)}
    assert requests.get(f"{server.url}/healthz", headers=headers, timeout=60).status_code == status
