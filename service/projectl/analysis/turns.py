"""Dividing a game into turns."""

from typing import NamedTuple

from ..engine.lowlevel import starts_a_turn
from ..records import Replay


class Turn(NamedTuple):
    """A seat's plies between two positions. In Line Clear, plies of another seat may lie among them."""

    seat: int
    from_ply: int
    to_ply: int


def turns_of(replay: Replay) -> list[Turn]:
    """Every turn in the order of their ends, with Finishing Touches and any turn that was cut short.

    Resigning or running out of time ends the seat's turn. If it has begun none, that ply is a turn by itself.
    """
    turns: list[Turn] = []
    begun: dict[int, Turn] = {}
    for ply, step in enumerate(replay.steps):
        from_ply = begun.pop(step.seat).from_ply if step.seat in begun else ply
        turn = Turn(step.seat, from_ply, ply + 1)
        if step.seat in step.state.to_act and not starts_a_turn(step.effects):
            begun[step.seat] = turn
        else:
            turns.append(turn)
    return sorted([*turns, *begun.values()], key=lambda turn: turn.to_ply)
