"""Margins and win chances of the engine's states. Where only Finishing Touches are left, the engine gives them."""

from ..engine import Result, State, apply, best_finish, result
from ..engine.lowlevel import FINISHING_TOUCHES, seen_cards
from .conversion import public_position
from .format import Evaluation
from .kernels.chances import evaluate_lead, evaluate_position
from .searcher import Search, shared_search


def outlook_at(search: Search, state: State, seat: int) -> Evaluation:
    if final := _certain_result(state):
        return _certain_outlook(final, seat)
    margin, win_chance = evaluate_position(search.planner.evaluator, public_position(state), seat)
    return {"margin": margin, "win_chance": win_chance}


def chances_at(state: State) -> list[float]:
    return [outlook_at(shared_search(), state, seat)["win_chance"] for seat in range(len(state.players))]


def outlook_after(search: Search, before: State, after: State, seat: int, lead: int) -> Evaluation:
    """What a plan with this lead promises. The cards that it turned up in `after` are not looked at."""
    if final := foreseen_result(before, after, seat):
        return _certain_outlook(final, seat)
    positions = public_position(before), public_position(after)
    margin, win_chance = evaluate_lead(search.planner.evaluator, *positions, seat, lead)
    return {"margin": margin, "win_chance": win_chance}


def foreseen_result(before: State, after: State, seat: int) -> Result | None:
    """The result of a plan that settles the game, whatever the unseen cards are."""
    is_known = seen_cards(before).issuperset(puzzle.id for puzzle in after.players[seat].puzzles)
    return _certain_result(after) if len(after.players) > 1 and is_known else None


def rounded(outlook: Evaluation) -> Evaluation:
    return {"margin": round(outlook["margin"], 2) + 0.0, "win_chance": round(outlook["win_chance"], 3)}


def _certain_result(state: State) -> Result | None:
    """The result after the best Finishing Touches, if nothing else is left to play."""
    while state.phase == FINISHING_TOUCHES:
        state, _ = apply(state, state.to_act[0], best_finish(state, state.to_act[0]))
    return result(state)


def _certain_outlook(final: Result, seat: int) -> Evaluation:
    rivals = [other for other in range(len(final["scores"])) if other != seat]
    best = final["scores"][min(rivals, key=final["ranks"].__getitem__)] if rivals else final["opponent_score"] or 0
    share = 1 / len(final["winners"]) if seat in final["winners"] else 0.0
    return {"margin": float(final["scores"][seat] - best), "win_chance": share}
