"""Whole games between bots."""

from projectl import engine
from projectl.bots import play_turn


def turns_of(bots, state, seed="bots"):
    """Each turn to the end of the game: the position before it, the seat and its steps."""
    while not state.is_over:
        seat = state.to_act[-1]
        steps = play_turn(bots[seat], state, seat, seed)
        yield state, seat, steps
        _, state, _ = steps[-1]


def result_of(bots, deal, **choices):
    *_, (_, _, steps) = turns_of(bots, engine.new_game(len(bots), seed=deal, **choices), f"bots {deal}")
    return engine.result(steps[-1][1])


def wins(bot, rival, games):
    """The games that the bot wins alone, taking each seat in turn."""
    lineups = [[bot, rival], [rival, bot]]
    return sum(result_of(lineups[game % 2], game // 2)["winners"] == [game % 2] for game in range(games))
