from textwrap import dedent

from projectl.engine import Recycle, Resign, public_view
from projectl.engine.render import draw_position
from tests.support.positions import edited, game, play


def drawn(state, *names):
    view = public_view(state)
    for player, name in zip(view["players"], names, strict=False):
        player["name"] = name
    return draw_position(view)


def test_a_seat_is_drawn_with_a_letter_for_each_piece():
    puzzles = """
        W16    B13
        #####  #####
        #####  #####
        #xx##  #####
        #y..#  zzz##
        #####  .....
    """
    expected = """
        > Seat 0 (left): 1 point, 3 actions left
          Supply: [1]x2 [4T]
          Completed: W20
          W16 1p+3I   B13 3p+2
          a b c d e   a b c d e
        3 # A A # #   # # # # #
        4 # B . . #   A A A # #
        5 # # # # #   . . . . .
          Placed: W16 A=2 B=1; B13 A=3I

        Seat 1: 0 points
    """
    assert dedent(expected) in drawn(
        edited(
            game(white=9, black=9, pieces_per_shape=20),
            reserve={"1": 9, "2": 9, "3I": 9, "4T": 9},
            supply="1 1 4T",
            completed="W20",
            puzzles=puzzles,
        ),
        "left",
    )


def test_the_known_bottom_of_a_deck_is_listed():
    assert "Black deck: 8 cards, ending with B01 B02 B03 B04" in drawn(play(game(), Recycle("black")))


def test_solo_shows_its_locks_above_the_grid():
    assert "  1 lock      2 locks     1 lock\n  W01 " in drawn(game(1))


def test_line_clear_says_whose_each_row_is():
    assert "White right row (for seat 3, with the black marker)" in drawn(game(6))


def test_a_result_is_listed_by_rank():
    assert drawn(play(edited(game(black=9), puzzles=["B20"]), Resign()), "left", "right").endswith(
        "Result (forfeit)\n"
        "  1. Seat 1 (right): 0 = 0 completed - 0 unfinished - 0 for touches\n"
        "  2. Seat 0 (left): -3 = 0 completed - 3 unfinished - 0 for touches"
    )


def test_a_name_cannot_steer_the_terminal():
    assert "Seat 0 (é\\x1b[2J\\n\\u202e)" in drawn(game(), "é\x1b[2J\n\u202e")
