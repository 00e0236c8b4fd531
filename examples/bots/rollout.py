"""A search bot: it tries each take on sampled deals, and lets `greedy` play the game out.

projectl arena examples/bots/rollout.py:Rollout greedy --games 20
"""

from collections.abc import Mapping
from typing import Any

from projectl import engine
from projectl.bots import BUILT_IN, Bot, play_turn
from projectl.engine import Action, State, Take, View

GREEDY = BUILT_IN["greedy"]()


class Rollout(Bot):
    deals = 2

    def choose(self, view: View, seat: int) -> Action | Mapping[str, Any]:
        usual = GREEDY.choose(view, seat)
        if not isinstance(usual, Take):
            return usual
        deals = [engine.sample_state(view, self.random.getrandbits(64)) for _ in range(self.deals)]
        takes = [action for action in engine.legal_actions(deals[0], seat) if isinstance(action, Take)]
        return max(takes, key=lambda take: sum(final_lead(deal, seat, take) for deal in deals))


def final_lead(state: State, seat: int, action: Action) -> int:
    state, _ = engine.apply(state, seat, action)
    while not state.is_over:
        _, state, _ = play_turn(GREEDY, state, state.to_act[0], seed="")[-1]
    result = engine.result(state)
    assert result is not None
    rivals = [score for other, score in enumerate(result["scores"]) if other != seat]
    return engine.score(state, seat) - int(max(rivals, default=result["opponent_score"]))
