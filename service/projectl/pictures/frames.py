"""Which positions of a game an animation shows, and what it says below each."""

from ..engine.lowlevel import starts_a_turn
from ..records import Replay
from ..records.narration import narrate

MAX_GIF_FRAMES = 200
MAX_GIF_BYTES = 8_000_000


def caption(replay: Replay, ply: int | None = None) -> str:
    """The action that led to a ply, by default the last, in words and with its comment."""
    ply = len(replay.steps) if ply is None else ply
    if not ply:
        return ""
    step = replay.steps[ply - 1]
    name = replay.seats[step.seat].name or f"Seat {step.seat}"
    return f"{name} {narrate(step)}. {replay.comments.get(ply, '')}".rstrip()


def plies_to_show(replay: Replay, last_ply: int) -> list[int]:
    """Every ply if they fit. Otherwise the end of each turn, thinned out evenly if those are too many as well."""
    if last_ply < MAX_GIF_FRAMES:
        return list(range(last_ply + 1))
    plies = [0, *(ply for ply in range(1, last_ply) if starts_a_turn(replay.steps[ply - 1].effects)), last_ply]
    count = min(len(plies), MAX_GIF_FRAMES)
    return [plies[index * (len(plies) - 1) // (count - 1)] for index in range(count)]
