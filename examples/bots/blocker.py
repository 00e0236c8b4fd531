"""A bot on `projectl.search`: of the turns that are nearly the best, it plays the one that leaves the next seat least.

projectl arena examples/bots/blocker.py:Blocker expert --games 20
"""

from projectl import engine, search
from projectl.bots import Bot

NEARLY = 0.2  # points


class Blocker(Bot):
    def __init__(self, positions: int = 5000, weights: str | None = None) -> None:
        self.limit, self.weights = search.Limit(positions), weights
        search.warm_up()

    def choose(self, view: engine.View, seat: int) -> engine.ActionJson:
        lines = search.best_lines(view, seat, self.limit, weights=self.weights, seed=self.random.getrandbits(32))
        close = [line for line in lines if line["margin"] >= lines[0]["margin"] - NEARLY]
        return min(close, key=lambda line: self.next_seats_chance(view, seat, line))["actions"][0]

    def next_seats_chance(self, view: engine.View, seat: int, line: search.Line) -> float:
        """The mean over a few deals of the unseen cards."""
        chances = []
        for deal in range(4):
            state = engine.sample_state(view, deal)
            for action in line["actions"]:
                state, _ = engine.apply(state, seat, engine.action_from_json(action))
            rival = (seat + 1) % len(state.players)
            chance = search.evaluate(state, rival, weights=self.weights)["win_chance"]
            chances.append(-chance if rival == seat else chance)
        return sum(chances) / len(chances)
