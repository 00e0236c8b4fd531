import json
from hashlib import sha256

import pytest

from projectl.engine import CARDS, SHAPES, Malformed, new_game, public_view, unseen_cards
from projectl.engine.deal import make_deal
from projectl.engine.shapes import LEVEL, ORIENTATIONS, cells_of, fits
from projectl.engine.start import make_setup
from tests.support import oracle
from tests.support.positions import BLACKS, WHITES
from tests.support.shared import shared_file


def test_the_cards_and_shapes_are_those_of_the_printed_game():
    printed = json.loads(shared_file("deck.json").read_text(encoding="utf-8"))
    assert [puzzle["id"] for puzzle in printed["puzzles"]] == WHITES + BLACKS
    for puzzle in printed["puzzles"]:
        card = CARDS[puzzle["id"]]
        assert (card.color, card.points, card.reward) == (puzzle["color"], puzzle["points"], puzzle["reward"])
        assert list(card.grid) == puzzle["grid"]
    assert tuple(printed["shapes"]) == SHAPES
    for shape, face in printed["shapes"].items():
        assert LEVEL[shape] == face["level"]
        assert tuple(map(tuple, face["cells"])) in ORIENTATIONS[shape]


def test_pieces_turn_and_flip():
    assert [len(ORIENTATIONS[shape]) for shape in SHAPES] == [1, 2, 2, 4, 2, 1, 8, 4, 4]


def test_the_52_empty_puzzles_have_3074_placements():
    total = 0
    for card in WHITES + BLACKS:
        found = [(shape, cells_of(mask)) for shape in SHAPES for mask in fits(shape, CARDS[card].recess)]
        assert sorted(found) == sorted(oracle.pieces_within(cells_of(CARDS[card].recess)))
        total += len(found)
    assert total == 3074


@pytest.mark.parametrize(("players", "blacks"), [(2, 12), (3, 14), (4, 16), (5, 20), (6, 24)])
def test_the_number_of_blacks_goes_by_the_players(players, blacks):
    view = public_view(new_game(players, mode="turns"))
    assert view["decks"] == {"white": 28, "black": blacks - 4}
    assert view["reserve"] == dict.fromkeys(SHAPES, 15) | {"1": 15 - players, "2": 15 - players}
    assert [player["supply"] for player in view["players"]] == [{"1": 1, "2": 1}] * players
    assert view["to_act"] == [0]


def test_only_six_players_draw_the_second_copies():
    copies = {"B21": "B05", "B22": "B10", "B23": "B15", "B24": "B20"}
    assert all(CARDS[copy][1:] == CARDS[original][1:] for copy, original in copies.items())
    assert sorted(make_deal(make_setup(6), 1)["black"]) == BLACKS + list(copies)
    assert sorted(make_deal(make_setup(5), 1)["black"]) == BLACKS


@pytest.mark.parametrize(
    ("players", "seed", "white", "black"),
    [
        (2, 0, "W23 W18 W27 W16 W01 W08 W11 W32", "B15 B17 B08 B02 B11 B18 B06 B19 B09 B12"),
        (2, 1, "W23 W24 W14 W17 W05 W09 W11 W29", "B16 B19 B06 B04 B05 B14 B12 B02 B01 B03"),
        (4, -5, "W20 W21 W26 W13 W10 W02 W03 W23", "B03 B04 B02 B19 B05 B16 B14 B08 B18 B01"),
        (1, "solo", "W27 W13 W09 W30 W20 W04 W21 W19", "B05 B09 B06 B18 B11 B03 B08 B02 B14 B04"),
        (6, "désert", "W02 W21 W16 W04 W20 W14 W22 W01", "B12 B16 B03 B13 B02 B21 B11 B23 B10 B20"),
        (3, 2**70, "W07 W03 W14 W24 W31 W15 W19 W23", "B20 B15 B19 B02 B14 B08 B10 B07 B12 B03"),
    ],
)
def test_a_seed_gives_the_same_deal_in_every_release(players, seed, white, black):
    deal = make_deal(make_setup(players), seed)
    assert (" ".join(deal["white"][:8]), " ".join(deal["black"][:10])) == (white, black)


def test_a_seed_orders_the_cards_by_the_documented_hash():
    by_hash = sorted(WHITES, key=lambda card: sha256(f"7:{card}".encode()).hexdigest())
    assert make_deal(make_setup(2), 7)["white"] == make_deal(make_setup(2), "7")["white"] == by_hash


def test_a_given_deal_is_drawn_in_order_and_nulls_are_other_cards():
    state = new_game(deal={"white": ["W09", None, "W01"], "black": [None] * 11 + ["B07"]})
    rows, unseen = public_view(state)["rows"], unseen_cards(state)
    assert rows["white"][::2] == ["W09", "W01"] and rows["white"][3] is None
    assert rows["white"][1] in set(WHITES) - {"W09", "W01"}
    assert unseen["black"][-1] == "B07"
    assert len({*rows["black"], *unseen["black"]}) == 12


@pytest.mark.parametrize(
    ("deal", "path", "words"),
    [
        ({"white": WHITES}, "deal", "white and black"),
        ({"white": "W01", "black": BLACKS[:5]}, "deal.white", "list"),
        ({"white": ["W01", "W01"], "black": BLACKS[:5]}, "deal.white.1", "twice"),
        ({"white": ["B01"], "black": BLACKS[:5]}, "deal.white.0", "W01 to W32"),
        ({"white": [["W01"]], "black": BLACKS[:5]}, "deal.white.0", "a list"),
        ({"white": [], "black": [*BLACKS[:4], "B21"]}, "deal.black.4", "B01 to B20"),
        ({"white": [], "black": BLACKS[:4]}, "deal.black", "one must stay"),
        ({"white": [], "black": BLACKS[:13]}, "deal.black", "black_cards"),
    ],
)
def test_a_bad_deal_is_refused_with_its_place(deal, path, words):
    with pytest.raises(Malformed, match=words) as caught:
        new_game(deal=deal)
    assert caught.value.path == path
