"""The position that the built-in bots think about, and what they read from it."""

from operator import mul

from ..engine import CARDS, SHAPES, Finish, Player, Puzzle, State, View, from_view, public_view
from ..engine.lowlevel import LEVEL, MODES, ONE, Bag, Draft, paced_best_finish

# Cards of average points stand in for the unseen ones, which is far quicker than dealing them.
_STAND_INS = tuple(
    sorted((card for card in CARDS if CARDS[card].color == color), key=lambda card: abs(CARDS[card].points - points))
    for color, points in (("white", 1), ("black", 4))
)
_LEVELS = tuple(LEVEL[shape] for shape in SHAPES)


def position_of(view: View) -> State:
    """A `State` that fits the view. Its unseen cards are copies of one white and one black that are not face up."""
    view = public_view(view)
    mode, face_up = MODES[view["mode"]], {card for row in view["rows"].values() for card in row}
    white, black = (
        (next(card for card in cards if card not in face_up),) * count
        for cards, count in zip(_STAND_INS, mode.unseen_counts(view), strict=True)
    )
    return from_view(view, dict(zip(mode.decks, mode.stack(white, black), strict=True)))


def plain_finish(state: State, seat: int) -> Finish:
    """The most points, whatever the tie-break. The bots below `champion` are baselines that never change."""
    return paced_best_finish(state, seat, iter, breaks_ties=False)


def pieces_on(puzzle: Puzzle) -> Bag:
    return sum(ONE[piece] for piece, _ in puzzle.placed)


def owned_pieces(player: Player) -> Bag:
    """The player's pieces, placed or not."""
    return player.pieces + sum(map(pieces_on, player.puzzles))


def owned_area(player: Player) -> int:
    """How many cells the player's pieces cover, placed or not."""
    return area_of(owned_pieces(player))


def area_of(bag: Bag) -> int:
    """How many cells the pieces cover."""
    return sum(map(mul, bag.to_bytes(len(SHAPES), "little"), _LEVELS))


def turns_after(state: State, seat: int, most: int) -> int:
    """The seat's turns after this one, counted up to `most`, if nobody were to take another card."""
    last_round = state.turn.last_round or state.setup.rules.max_rounds
    if last_round - state.turn.round > most:
        return most
    draft, turns = Draft(state), 0
    while turns < most and (seats := state.setup.mode.next_turn(draft)):
        draft.turn = draft.turn._replace(to_act=seats)
        turns += seat in seats
    return turns
