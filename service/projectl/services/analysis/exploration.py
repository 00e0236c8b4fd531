"""Trying another line in a finished game. Nothing is stored."""

from collections.abc import Sequence
from typing import Annotated, TypedDict

import orjson

from ...analysis import Line
from ...analysis.format import Verdict
from ...compute.pacing import paced
from ...domain import limits
from ...domain.errors import RequestError
from ...engine import Action, ActionJson, Effect, Malformed, View, action_to_json, public_view, to_snapshot
from ...engine.lowlevel import LegalJson, legal_json
from ...records.notation.live import play_line
from ...store import Store
from .. import extras, offload
from ..auth import Caller, readable_game, require_seat_exists


class ExploredStepJson(TypedDict):
    seat: Annotated[int, "Who acted."]
    action: ActionJson
    effects: Annotated[list[Effect], "What followed from it."]


class ExploredJson(TypedDict):
    """The end of a line that was tried."""

    steps: Annotated[list[ExploredStepJson], "The line as it was played."]
    view: View
    legal_actions: LegalJson
    lines: Annotated[list[Line], "The best ways to go on, best first. Empty unless the seat is to act."]
    win_chances: Annotated[list[float] | None, "By seat. Null if the search was left out."]
    verdict: Annotated[Verdict | None, "Null without `judge`, and for a line without actions."]


def explore(
    store: Store,
    game_id: str,
    caller: Caller,
    ply: int | None = None,
    actions: Sequence[Action | str] = (),
    seats: Sequence[int] | None = None,
    seat: int | None = None,
    lines: bool = True,
    judge: bool = False,
) -> ExploredJson:
    game = readable_game(store, game_id, caller)
    if game.status != "finished":
        raise RequestError("game_not_over", "Only a finished game can be explored.")
    if ply is not None and ply > game.ply:
        raise Malformed("ply", f"The game has the plies 0 to {game.ply}.")
    if seats is not None and len(seats) != len(actions):
        raise Malformed("seats", f"Give one seat for each of the {len(actions)} actions.")
    require_seat_exists(game, max([seat or 0, *(seats or ())]))
    start = store.logs.history(game).state_at(game.ply if ply is None else ply)
    steps = play_line(start, actions, seats, limits.EXPLORED_ACTIONS)
    state = steps[-1].state if steps else start
    seat, view = next(iter(state.to_act), 0) if seat is None else seat, public_view(state)
    played: list[ExploredStepJson] = [
        {"seat": each.seat, "action": action_to_json(each.action), "effects": each.effects} for each in steps
    ]
    best, chances, verdict = [], None, None
    if lines or judge:
        extras.require_installed("The search")
    if judge and steps:
        verdict = orjson.loads(offload.run("verdict", [to_snapshot(start), played], None, caller.client))
    if lines:
        best, chances = orjson.loads(offload.run("exploration", view, seat, caller.client))
    return {
        "steps": played,
        "view": view,
        "legal_actions": legal_json(state, seat, paced),
        "lines": best,
        "win_chances": chances,
        "verdict": verdict,
    }
