import codecs
import json

import pytest

from projectl.records.json_text import MAX_DEPTH, BadJson, TooLarge, parse_json

DOCUMENT = {"name": 'é😀 "[\\', "list": [True, False, None, -12, {}]}
TEXT = json.dumps(DOCUMENT, ensure_ascii=False, indent=1)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_every_unicode_encoding_reads_the_same(encoding, mark):
    assert parse_json((mark + TEXT.replace("\n", "\r\n")).encode(encoding)) == DOCUMENT


@pytest.mark.parametrize("data", [TEXT.encode(), TEXT.encode("utf-16"), json.dumps(DOCUMENT).encode()], ids=len)
def test_text_that_ends_anywhere_too_early_is_called_cut_off(data):
    for length in range(4, len(data)):
        with pytest.raises(BadJson, match="cut off"):
            parse_json(data[:length])


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (codecs.BOM_UTF8 + b" \r\n", "empty"),
        (b'{"a":\n \xe9}', "not valid JSON, at line 2, column 2"),
        (b"PK\x03\x04\x14\x00", "binary"),
        (b'{"a": 1}\n{"a": 2}', "several JSON documents.*line 2, column 1"),
        ('{"é": 1,\n "é": NaN}'.encode(), "not valid JSON, at line 2, column 7, near 'NaN}'"),
        (b'"\\ud800"', "surrogate"),
        (b"<html>", "not valid JSON, at line 1, column 1"),
    ],
)
def test_bad_text_is_told_what_is_wrong_and_where(data, words):
    with pytest.raises(BadJson, match=words):
        parse_json(data)


@pytest.mark.parametrize(("opening", "closing"), [("[", "]"), ('{"a":', "}"), ('[[],"]",', "]")])
def test_nesting_is_read_up_to_the_limit_and_refused_beyond(opening, closing):
    def nested(depth):
        return (opening * (depth - 1) + "[]" + closing * (depth - 1)).encode()

    assert parse_json(nested(MAX_DEPTH)) == json.loads(nested(MAX_DEPTH))
    for depth in (MAX_DEPTH + 1, 50_000):
        with pytest.raises(BadJson, match="nested more than 32"):
            parse_json(nested(depth))


def test_brackets_and_commas_in_strings_count_for_nothing():
    document = ["\\", '"' + "[{," * 500_000]
    assert parse_json(json.dumps(document).encode()) == document


@pytest.mark.parametrize("item", [b"{},", b"[],", b"0,", b'",",'])
def test_millions_of_values_are_refused_unparsed(item):
    with pytest.raises(TooLarge):
        parse_json(b"[" + item * 2_000_000 + b"0]")
