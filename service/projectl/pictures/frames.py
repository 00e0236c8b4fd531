"""Which positions of a game an animation shows, and what it says below each."""

from ..engine.lowlevel import starts_a_turn
from ..records import Replay
from ..records.narration import sentence

MAX_GIF_FRAMES = 200
MAX_GIF_BYTES = 8_000_000


def caption(replay: Replay, ply: int | None = None) -> str:
    """The action that led to a ply, by default the last, in words and with its comment."""
    ply = len(replay.steps) if ply is None else ply
    if not ply:
        return ""
    step = replay.steps[ply - 1]
    return sentence(replay.seats[step.seat].name, step, replay.comments.get(ply, ""))


def plies_to_show(replay: Replay, last_ply: int) -> list[int]:
    """Every ply if they fit. Otherwise those with a comment, and the ends of as many turns as there is room for."""
    if last_ply < MAX_GIF_FRAMES:
        return list(range(last_ply + 1))
    between, room = range(1, last_ply), MAX_GIF_FRAMES - 2
    commented = _thinned([ply for ply in between if ply in replay.comments], room)
    ends = [ply for ply in between if ply not in replay.comments and starts_a_turn(replay.steps[ply - 1].effects)]
    return [0, *sorted(commented + _thinned(ends, room - len(commented))), last_ply]


def _thinned(plies: list[int], most: int) -> list[int]:
    """Spread evenly."""
    count = min(len(plies), most)
    return [plies[(2 * index + 1) * len(plies) // (2 * count)] for index in range(count)]
