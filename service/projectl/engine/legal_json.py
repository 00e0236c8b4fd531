"""All that a seat may do, as JSON."""

from functools import lru_cache
from typing import Annotated, TypedDict

from .action_json import ActionJson, PlacementJson, action_to_json, placement_to_json
from .choices import Pacing, paced_best_finish
from .legal import legal_actions, master_available, placements, reward_options
from .state import FINISHING_TOUCHES, State

# The same few thousand come up again and again.
_action_json = lru_cache(maxsize=1 << 12)(action_to_json)
_placement_json = lru_cache(maxsize=1 << 12)(placement_to_json)


class FinishJson(ActionJson):
    """An action whose type is `finish`."""


class LegalJson(TypedDict):
    seat: Annotated[int, "The seat asked about."]
    actions: Annotated[list[ActionJson], "Each can be posted as it is. Empty exactly when the seat cannot act."]
    master_available: Annotated[bool, "A Master can be built from `placements`."]
    placements: Annotated[
        list[PlacementJson], "Each piece that could be laid, for building a Master or Finishing Touches."
    ]
    reward_options: Annotated[dict[str, list[str]], "Substitutes, for each puzzle whose reward is missing."]
    best_finish: Annotated[
        FinishJson | None, "During the seat's Finishing Touches, the `finish` that scores most. Otherwise null."
    ]


def legal_json(state: State, seat: int, paced: Pacing = iter) -> LegalJson:
    """The actions and placements are shared between calls, so they are only for writing out."""
    is_finishing = state.phase == FINISHING_TOUCHES and seat in state.to_act
    return {
        "seat": seat,
        "actions": list(map(_action_json, legal_actions(state, seat))),
        "master_available": master_available(state, seat),
        "placements": list(map(_placement_json, placements(state, seat))),
        "reward_options": reward_options(state, seat),
        "best_finish": action_to_json(paced_best_finish(state, seat, paced)) if is_finishing else None,
    }
