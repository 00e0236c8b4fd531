"""From a game to its record."""

from collections.abc import Iterable, Mapping, Sequence

from ..engine import ActionJson, State, result
from ..engine.lowlevel import Deal, hide_unseen
from .format import FORMAT, FORMAT_VERSION, Record, RecordSeat


def write_record(
    seats: Sequence[RecordSeat],
    deal: Deal,
    actions: Iterable[tuple[int, ActionJson]],
    state: State,
    tags: Mapping[str, str] | None = None,
    comments: Mapping[int, str] | None = None,
) -> Record:
    """The record of the `actions`, each a seat and its action's JSON, that led from the `deal` to `state`.

    While the game runs, each unseen card is null. `comments` maps a ply, which is 1 for the first action, to its
    text; those of plies that the `actions` do not reach are left out.
    """
    setup = state.setup
    record: Record = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "rules_version": setup.rules_version,
        "mode": setup.mode.name,
        "difficulty": setup.difficulty,
        "rules": setup.rules._asdict(),
        "seats": [{"name": name, "bot": bot} for name, bot in seats],
        "deal": {color: list(cards) for color, cards in deal.items()} if state.is_over else hide_unseen(deal, state),
        "actions": [{"seat": seat, "action": action} for seat, action in actions],
        "result": result(state),
    }
    if tags:
        record["tags"] = dict(tags)
    if comments:
        for ply, move in enumerate(record["actions"], 1):
            if comment := comments.get(ply):
                move["comment"] = comment
    return record
