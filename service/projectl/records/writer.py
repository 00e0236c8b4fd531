"""From a game to its record."""

from collections.abc import Iterable, Mapping, Sequence

from ..engine import ActionJson, State, result
from ..engine.lowlevel import Deal, hide_unseen
from .format import FORMAT, FORMAT_VERSION, MoveJson, Record, RecordSeat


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
    setup, comments = state.setup, comments or {}
    record: Record = {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "rules_version": setup.rules_version,
        "mode": setup.mode.name,
        "difficulty": setup.difficulty,
        "rules": setup.rules._asdict(),
        "seats": [{"name": name, "bot": bot} for name, bot in seats],
        "deal": {color: list(cards) for color, cards in deal.items()} if state.is_over else hide_unseen(deal, state),
        "actions": [move_json(seat, action, comments.get(ply)) for ply, (seat, action) in enumerate(actions, 1)],
        "result": result(state),
    }
    if tags:
        record["tags"] = dict(tags)
    return record


def move_json(seat: int, action: ActionJson, comment: str | None) -> MoveJson:
    return {"seat": seat, "action": action, "comment": comment} if comment else {"seat": seat, "action": action}
