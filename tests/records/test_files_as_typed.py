"""Files of the notation with titles, wrapped comments and games that were never played."""

import io

import pytest

from projectl.records import InvalidRecord, NotationError, text_to_record
from projectl.records.contents import list_records
from projectl.records.files import entries

DEAL = "Deal: W11 W03 W22 W08 B13 B02 B17 B09\n"
HEADER = f"Seats: Ann, Bob\n{DEAL}"


def read(text):
    return [entry.read() for entry in entries(io.BytesIO(text.encode()))]


@pytest.mark.parametrize(
    ("text", "tags"),
    [
        (f"[t 1]\n{HEADER}\n[t 2]\n{HEADER}get 1\n", [{"t": "1"}, {"t": "2"}]),
        (f"[t 1]\n{HEADER}[t 2]\n{HEADER}", [{"t": "1"}, {"t": "2"}]),
        (f"{HEADER}\n[t 2]\n{HEADER}", [{}, {"t": "2"}]),
        (f"{HEADER}[t 1]\n\n{HEADER}[t 2]\n", [{"t": "1"}, {"t": "2"}]),
        (f"[e 1]\n{HEADER}[t 1]\n\n[e 2]\n{HEADER}[t 2]\n", [{"e": "1", "t": "1"}, {"e": "2", "t": "2"}]),
        *(
            (f"{title}\n{HEADER}get 1\n\n{title}\n{HEADER}", [{"title": title}] * 2)
            for title in ("Game 2: Ann v Bob", "Final, 19:30", "2. Runde", "Master class", "Masters 2026", "Room B2")
        ),
        (f"{HEADER}\n[t 1]\nget 1\n{HEADER}", [{"t": "1"}, {}]),
        (
            f"Club night: 3 March\n\n{HEADER}get 1\n\nThe final\n\n{HEADER}",
            [{"title": "Club night: 3 March"}, {"title": "The final"}],
        ),
        (f"{HEADER}get 1\n\nSecond game\n[t 2]\n{HEADER}", [{}, {"title": "Second game", "t": "2"}]),
    ],
)
def test_each_game_keeps_its_own_tags_and_title(text, tags):
    assert [replay.tags for replay in read(text)] == tags


def test_a_wrapped_comment_may_hold_what_looks_like_a_header():
    text = f"{HEADER}get 1 {{One\nSeats: none\n\n[two] # three}}, get 1 {{Four\nfive}}\nget 1\n{HEADER}"
    first, second = read(text)
    assert (first.comments, len(first.steps)) == ({1: "One Seats: none [two] # three", 2: "Four five"}, 3)
    assert not second.steps


@pytest.mark.parametrize(
    ("text", "line", "says"),
    [
        (f"{HEADER}get 1 {{One\ntwo}}, get 9\n", 4, "column 11: Expected a piece"),
        (f"{HEADER}get 1 {{One\nget 1 {{Two}}\n", 3, "not closed"),
        (f"{HEADER}get 1 {{One\n1. Ann: get 1, get 1 :-}}\n", 3, "not closed"),
        (f"Rules quick\n{HEADER}", 1, "Put a colon after Rules."),
        (f"{HEADER}recycle whites\n", 3, "'whites'"),
        (f"{HEADER}taking W11\n", 3, "'taking'"),
        (f"Sets: Ann, Bob\n{DEAL}", 1, "Did you mean Seats?"),
        ("Seats: Ann, Bob\nDael: W11\n", 2, "Did you mean Deal?"),
        (f"{HEADER}Rulse: quick\n", 3, "Did you mean Rules?"),
        (f"Seats: Ann, Bob\nPlace: Prague\n{DEAL}", 2, "no line of the header"),
        (f"1. Ann: get 1\n{HEADER}", 1, "Seats"),
        ("Dear Ann,\nsee you soon.\n", 1, "Seats"),
    ],
)
def test_a_mistake_is_named_at_its_line(text, line, says):
    with pytest.raises(NotationError, match=f"line {line}, .*{says}"):
        text_to_record(text)


@pytest.mark.parametrize("turn", ["1. Ann: taek W11", "Ann take W11 +W30", "taek W11", "ANN: pas", "seat 0: x", "pass"])
def test_a_mistyped_last_turn_is_not_taken_for_the_next_games_title(turn):
    with pytest.raises(InvalidRecord, match=r"Record 1.*[Ll]ine 4"):
        read(f"{HEADER}\n{turn}\n{HEADER}")


def test_a_mistake_in_the_second_header_is_the_second_records():
    with pytest.raises(InvalidRecord, match=r"Record 2.*Did you mean Seats"):
        read(f"{HEADER}get 1\n\nSets: Cy, Di\n{DEAL}")


def test_an_inflected_verb_reads_as_it_was_meant():
    assert text_to_record(f"{HEADER}Ann: takes W11 +W30, getS 1, resigned") == text_to_record(
        f"{HEADER}takeW11 +W30, get1, resign"
    )


def test_a_listing_gives_each_records_line_seats_and_result_and_says_where_it_stopped():
    listing = list_records(f"Seats: Zoë, -\n{DEAL}Result: 3, 4\n\n{HEADER * 1_000}".encode("cp1252"), first_line=11)
    assert [(each["line"], each["seats"], each["result"]) for each in listing["records"][:2]] == [
        (11, ["Zoë", None], "3, 4"),
        (15, ["Ann", "Bob"], None),
    ]
    assert (len(listing["records"]), listing["next_line"]) == (1_000, 15 + 2 * 999)


def test_stray_words_after_a_whole_turn_are_named_as_no_action():
    with pytest.raises(NotationError, match="Expected an action"):
        text_to_record(f"{HEADER}1. Ann: get 1, get 1, get 1, well done")
