"""Saying what the better turn gains, from the positions after it and after the turn that was played."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ..bots.position import owned_area, turns_after
from ..engine import CARDS, Player, State, apply, best_finish, score
from ..engine.lowlevel import FINISHING_TOUCHES, OVER, SHAPE_AT, points_of, seen_cards, touch_source
from .format import Cause

_INDIRECT = ("puzzle", "placement", "pieces", "ending")


class Reason(NamedTuple):
    cause: Cause
    sentence: str


def reason_for(before: State, seat: int, better: State, played: Iterable[State], gain: float) -> Reason:
    """It says only what holds against each of the `played` positions, in the figures of the first."""
    first, *others = (dict(_gains(before, seat, better, each)) for each in played)
    if causes := [cause for cause in first if all(cause in each for each in others)][:2]:
        # A cell or a small card does not show by itself why the turn lost so much.
        total = f", which comes to about {gain:.1f} points in all" if causes[0] in _INDIRECT and gain >= 1.05 else ""
        return Reason(causes[0], f"The better turn {', and '.join(first[cause] for cause in causes)}{total}.")
    worth = f"about {gain:.1f} points more" if gain >= 0.05 else "a higher win chance"
    return Reason("position", f"The better turn leaves a position that is worth {worth} against the best replies.")


def reason_for_touches(seat: int, better: State, played: State) -> Reason:
    more = [card for card in better.players[seat].completed if card not in played.players[seat].completed]
    gain = _count(score(better, seat) - score(played, seat), "point")
    if score(better, seat) == score(played, seat):
        how = f"complete {_listed(more)}, and so " if more else ""
        return Reason("touches", f"The better Finishing Touches score the same points, but {how}win the tie-break.")
    if more:
        return Reason("touches", f"The better Finishing Touches complete {_listed(more)}, and score {gain} more.")
    saved = _count(played.players[seat].touches - better.players[seat].touches, "piece")
    return Reason("touches", f"The better Finishing Touches use {saved} fewer, and score {gain} more.")


def _gains(before: State, seat: int, better: State, played: State) -> Iterator[tuple[Cause, str]]:
    """The plainest first. A card that the better turn would draw blind is not looked at."""
    mine, theirs, seen = better.players[seat], played.players[seat], seen_cards(before)
    if all(_is_last_turn(before, each, seat) for each in (better, played)) and before.setup.rules.unfinished_penalty:
        avoided, paid = _left_unfinished(played, seat), _left_unfinished(better, seat)
        if seen.issuperset(paid) and (points := _points(avoided) - _points(paid)) > 0:
            cards = _listed([card for card in avoided if card not in paid])
            yield "penalty", f"avoids a penalty of {_count(points, 'point')} by not leaving {cards} unfinished"
    done = [card for card in mine.completed if card not in theirs.completed]
    if (points_of(mine), len(mine.completed)) > (points_of(theirs), len(theirs.completed)):
        yield "completion", f"completes {_listed(done)} in this turn, for {_worth(done)}"
    if taken := [each.id for each in mine.puzzles if each.id in seen and each.id not in _cards(theirs)]:
        yield "puzzle", f"takes {_listed(taken)}, which {'are' if taken[1:] else 'is'} worth {_worth(taken)}"
    elif spared := [each.id for each in theirs.puzzles if each.id in seen and each.id not in _cards(mine)]:
        cells = sum(CARDS[card].recess.bit_count() for card in spared)
        yield "puzzle", f"does not take {_listed(spared)}, with {_count(cells, 'cell')} to fill"
    if ready := [card for card in _one_piece_away(mine) if card in seen and card not in _as_far(theirs)]:
        yield "placement", f"leaves {_listed(ready)} one piece from completion, for {_worth(ready)}"
    elif (cells := _covered(mine) - _covered(theirs)) > 0:
        yield "placement", f"covers {_count(cells, 'more cell')} of the puzzles"
    if (cells := owned_area(mine) - owned_area(theirs)) > 0:
        yield "pieces", f"ends with {_count(cells, 'more cell')} in pieces"
    if (better.turn.last_round is None) != (played.turn.last_round is None):
        yield "ending", "triggers the end of the game" if better.turn.last_round else "does not trigger the end yet"


def _is_last_turn(before: State, after: State, seat: int) -> bool:
    return after.phase in (FINISHING_TOUCHES, OVER) or not turns_after(before, seat, 1)


def _left_unfinished(state: State, seat: int) -> list[str]:
    """After the best Finishing Touches."""
    if touch_source(state.setup) and not state.is_over:
        state = state._replace(turn=state.turn._replace(phase=FINISHING_TOUCHES, to_act=(seat,)))
        state, _ = apply(state, seat, best_finish(state, seat))
    return [puzzle.id for puzzle in state.players[seat].puzzles]


def _cards(player: Player) -> list[str]:
    return [*player.completed, *(puzzle.id for puzzle in player.puzzles)]


def _one_piece_away(player: Player) -> list[str]:
    return [each.id for each in player.puzzles if player.supply.get(SHAPE_AT.get(each.free, ""))]


def _as_far(player: Player) -> list[str]:
    return [*player.completed, *_one_piece_away(player)]


def _covered(player: Player) -> int:
    cells = sum(CARDS[card].recess.bit_count() for card in _cards(player))
    return cells - sum(puzzle.free.bit_count() for puzzle in player.puzzles)


def _points(cards: Iterable[str]) -> int:
    return sum(CARDS[card].points for card in cards)


def _worth(cards: list[str]) -> str:
    rewards = _listed([CARDS[card].reward for card in cards])
    return f"{_count(_points(cards), 'point')} and the piece{'s' * (len(cards) > 1)} {rewards}"


def _listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
