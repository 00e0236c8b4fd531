"""The actions that put pieces on puzzles (place, Master, Finishing Touches), and completing a puzzle."""

from collections.abc import Sequence

from .actions import Finish, Master, Place, Placement, Rewards
from .bag import ONE, SLOT, Bag, kinds
from .cards import CARDS
from .errors import Refusal, one_of, quoted
from .reserve import default_reward, reward_offer
from .shapes import LEVEL, SHAPE_AT, cells_of
from .state import FINISHING_TOUCHES, Draft, Player, Puzzle, Setup, State, build


def place(draft: Draft, seat: int, action: Place) -> None:
    _place_and_complete(draft, seat, (action,), action.rewards, draft.players[seat].master_used)


def master(draft: Draft, seat: int, action: Master) -> None:
    placements = action.placements
    if draft.players[seat].master_used:
        raise Refusal("master_already_used", "Master works once a turn. Place pieces one at a time.")
    if not placements:
        raise Refusal("action_not_allowed", "A Master without a placement does nothing. Add one.")
    if len({placement.puzzle for placement in placements}) < len(placements):
        raise Refusal("master_same_puzzle", "Master puts at most one piece into each puzzle. Drop the others.")
    _place_and_complete(draft, seat, placements, action.rewards, True)


def finish(draft: Draft, seat: int, action: Finish) -> None:
    player = draft.players[seat]
    pieces, puzzles = player.pieces, list(player.puzzles)
    borrowed = touch_source(draft.setup) == "reserve"
    for placement in action.placements:
        if borrowed:
            draft.stock = _lay(puzzles, placement, draft.stock, "reserve")
        else:
            pieces = _lay(puzzles, placement, pieces, "supply")
    completed = _remove_full(puzzles, action.placements)
    for puzzle in completed:
        touched = sum(ONE[each.piece] for each in action.placements if each.puzzle == puzzle.id)
        to_reserve = touched if borrowed else 0
        draft.stock += to_reserve
        pieces += _pieces_on(puzzle) - to_reserve
        draft.effects.append({"type": "completed", "puzzle": puzzle.id, "reward": None})
    draft.players[seat] = player._replace(
        pieces=pieces,
        puzzles=tuple(puzzles),
        completed=player.completed + tuple(puzzle.id for puzzle in completed),
        touches=len(action.placements),
    )


def pieces_to_place(state: State, seat: int) -> Bag:
    """What the seat places from now: its supply, or the reserve if its Finishing Touches come from there."""
    if state.turn.phase == FINISHING_TOUCHES and touch_source(state.setup) == "reserve":
        return state.stock
    return state.players[seat].pieces


def touch_source(setup: Setup) -> str | None:
    """`supply` or `reserve`; None in a game without Finishing Touches."""
    source = setup.rules.finishing_touches
    return None if source == "none" else source


def _place_and_complete(
    draft: Draft, seat: int, placements: Sequence[Placement], rewards: Rewards, master_used: bool
) -> None:
    pieces, unfinished, completed, actions_left, _, may_take_black, touches, out = draft.players[seat]
    puzzles = list(unfinished)
    for placement in placements:
        pieces = _lay(puzzles, placement, pieces, "supply")
    wanted = dict(rewards)
    for puzzle in _remove_full(puzzles, placements):
        pieces += _pieces_on(puzzle) + _take_reward(draft, puzzle.id, wanted.pop(puzzle.id, None))
        completed += (puzzle.id,)
    if wanted:
        raise Refusal(
            "invalid_reward",
            f"This action does not complete {quoted(next(iter(wanted)))}. Leave it out of the rewards.",
        )
    draft.players[seat] = build(
        Player, (pieces, tuple(puzzles), completed, actions_left, master_used, may_take_black, touches, out)
    )


def _lay(puzzles: list[Puzzle], placement: Placement, source: Bag, source_name: str) -> Bag:
    """Put one piece on its puzzle, and give what is left of its source."""
    piece, mask = placement.piece, placement.mask
    for index, (card, free, placed) in enumerate(puzzles):
        if card != placement.puzzle:
            continue
        if not source & SLOT.get(piece, 0):
            raise Refusal(
                f"piece_not_in_{source_name}",
                f"The {source_name} has no {piece} left. Use a piece that it has.",
            )
        if SHAPE_AT.get(mask) != piece or mask & free != mask:
            raise _misfit(placement, free)
        puzzles[index] = build(Puzzle, (card, free ^ mask, (*placed, (piece, mask))))
        return source - ONE[piece]
    raise Refusal(
        "puzzle_not_yours",
        f"{quoted(placement.puzzle)} is not among your unfinished puzzles. Name one that is.",
    )


def _misfit(placement: Placement, free: int) -> Refusal:
    card, piece, mask = placement.puzzle, placement.piece, placement.mask
    if SHAPE_AT.get(mask) != piece:
        return Refusal(
            "shape_mismatch",
            f"These cells do not form a {piece}. Give the {LEVEL[piece]} that it covers, turned or flipped.",
        )
    if outside := mask & ~CARDS[card].recess:
        cell = list(cells_of(outside)[0])
        return Refusal("outside_recess", f"Cell {cell} is outside the recess of {card}. Use its free cells.")
    cell = list(cells_of(mask & ~free)[0])
    return Refusal("cell_occupied", f"Cell {cell} of {card} already holds a piece. Use its free cells.")


def _remove_full(puzzles: list[Puzzle], placements: Sequence[Placement]) -> list[Puzzle]:
    """Take the full puzzles out of the list, in the order of the placements."""
    full = []
    for placement in placements:
        for puzzle in puzzles:
            if not puzzle.free and puzzle.id == placement.puzzle:
                full.append(puzzle)
                puzzles.remove(puzzle)
                break
    return full


def _pieces_on(puzzle: Puzzle) -> Bag:
    return sum([ONE[piece] for piece, _ in puzzle.placed])


def _take_reward(draft: Draft, card: str, wanted: str | None) -> Bag:
    offer = reward_offer(CARDS[card].reward, kinds(draft.stock))
    if wanted is not None and wanted not in offer:
        advice = f"Name {one_of(offer)}, or none." if offer else "The reserve is empty, so name none."
        raise Refusal("invalid_reward", f"A {wanted} is not on offer for {card}. {advice}")
    reward = wanted or default_reward(offer)
    draft.effects.append({"type": "completed", "puzzle": card, "reward": reward})
    taken = ONE[reward] if reward else 0
    draft.stock -= taken
    return taken
