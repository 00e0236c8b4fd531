"""Win chances and margins, from the leads that the search finds."""

from typing import NamedTuple

import numpy as np

from ..engine import Result, State, apply, best_finish, result
from ..engine.lowlevel import FINISHING_TOUCHES
from ..search.chances import scores_from, spread_index, win_chances
from ..search.conversion import public_position
from ..search.kernels.endgame import POINT
from ..search.kernels.network import Numbers
from ..search.searcher import shared_search


class Outlook(NamedTuple):
    margin: float
    win_chance: float


def chances_at(state: State) -> list[float]:
    """Each seat's chance of winning, if all play on like `champion`. A shared win counts in part."""
    if final := _certain_result(state):
        return [_share_of_win(final, seat) for seat in range(len(state.players))]
    in_play = _seats_in_play(state)
    chances = dict(zip(in_play, win_chances(_expected_scores(state), _spread(state)).tolist(), strict=False))
    return [chances.get(seat, 0.0) for seat in range(len(state.players))]


def outlook_after(before: State, after: State, seat: int, lead: int) -> Outlook:
    """What a plan with this lead promises. The cards that it turned up in `after` are not looked at."""
    if len(after.players) > 1 and (final := _certain_result(after)):
        return _certain_outlook(final, seat)
    spread = _spread(after)
    if len(after.players) == 1:
        return Outlook(lead / POINT, float(win_chances(scores_from(np.array([lead])), spread)[0]))
    rivals = np.delete(_expected_scores(before), _seats_in_play(before).index(seat))
    rivals -= rivals.mean()
    # Any rival may turn out best, so the best one's expected score is a soft maximum.
    best_rival = spread * float(np.logaddexp.reduce(rivals / spread))
    return Outlook(lead / POINT - best_rival, float(win_chances(np.array([lead / POINT, *rivals]), spread)[0]))


def finishing_outlook(state: State, seat: int) -> Outlook:
    """The outlook during Finishing Touches."""
    final = _certain_result(state)
    assert final is not None
    return _certain_outlook(final, seat)


def _certain_result(state: State) -> Result | None:
    """The result after the best Finishing Touches, if nothing else is left to play."""
    while state.phase == FINISHING_TOUCHES:
        state, _ = apply(state, state.to_act[0], best_finish(state, state.to_act[0]))
    return result(state)


def _certain_outlook(final: Result, seat: int) -> Outlook:
    rivals = [score for other, score in enumerate(final["scores"]) if other != seat] or [final["opponent_score"] or 0]
    return Outlook(float(final["scores"][seat] - max(rivals)), _share_of_win(final, seat))


def _share_of_win(final: Result, seat: int) -> float:
    return 1 / len(final["winners"]) if seat in final["winners"] else 0.0


def _seats_in_play(state: State) -> list[int]:
    return [seat for seat, player in enumerate(state.players) if not player.out]


def _expected_scores(state: State) -> Numbers:
    """Those of the seats in play, up to a constant."""
    return scores_from(shared_search().leads(public_position(state))[_seats_in_play(state)])


def _spread(state: State) -> float:
    return float(shared_search().weights.spreads[spread_index(public_position(state))])
