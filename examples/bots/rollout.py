"""A search bot: it tries each take on sampled deals, and lets `greedy` play the game out.

projectl arena examples/bots/rollout.py:Rollout,deals=3 greedy --games 20
"""

from projectl import engine
from projectl.bots import BUILT_IN, Bot, ask, play_turn
from projectl.engine import Action, State, Take, View

GREEDY = BUILT_IN["greedy"]()


class Rollout(Bot):
    def __init__(self, deals: int = 2) -> None:
        self.deals = deals

    def choose(self, view: View, seat: int) -> Action | tuple[Action, str]:
        usual = ask(GREEDY, view, seat, seed="")
        if not isinstance(usual, Take):
            return usual
        deals = [engine.sample_state(view, self.random.getrandbits(64)) for _ in range(self.deals)]
        takes = [action for action in engine.legal_actions(deals[0], seat) if isinstance(action, Take)]
        leads = {take: sum(final_lead(deal, seat, take) for deal in deals) / len(deals) for take in takes}
        best = max(takes, key=leads.__getitem__)
        return best, f"expects a lead of {leads[best]:.1f}"  # The record keeps this comment.


def final_lead(state: State, seat: int, action: Action) -> int:
    state, _ = engine.apply(state, seat, action)
    while not state.is_over:
        _, state, _ = play_turn(GREEDY, state, state.to_act[0], seed="")[-1]
    result = engine.result(state)
    assert result is not None
    rivals = [score for other, score in enumerate(result["scores"]) if other != seat]
    return engine.score(state, seat) - max(rivals, default=result["opponent_score"] or 0)
