"""Scores, ranks and the result."""

from typing import Annotated, Literal, TypedDict

from .bag import size_of
from .cards import CARDS
from .state import Player, State, require_state
from .turns import is_forfeited

POINTS = {card.id: card.points for card in CARDS.values()}


Reason = Literal["deck_empty", "round_limit", "forfeit"]


class ScoreParts(TypedDict):
    completed: Annotated[int, "Points of completed puzzles."]
    unfinished: Annotated[int, "Points lost for unfinished puzzles."]
    touches: Annotated[int, "Points lost for Finishing Touches."]
    puzzles: Annotated[int, "The number of completed puzzles, which breaks a tie first."]
    pieces: Annotated[int, "The number of pieces in the supply, which breaks it next."]


class Result(TypedDict):
    """How a game ended."""

    reason: Annotated[Reason, "`deck_empty`, `round_limit` or `forfeit`."]
    scores: Annotated[list[int], "By seat."]
    ranks: Annotated[list[int], "By seat, from 1. Ties share a rank."]
    winners: Annotated[list[int], "Seats. Empty in a lost solo game."]
    parts: Annotated[list[ScoreParts], "By seat. A score is completed - unfinished - touches."]
    opponent_score: Annotated[int | None, "In solo."]


def points_of(player: Player) -> int:
    return sum(map(POINTS.__getitem__, player.completed))


def penalty_for(state: State, card: str) -> int:
    """What a puzzle costs if it is left unfinished."""
    return POINTS[card] if state.setup.rules.unfinished_penalty else 0


def score(state: State, seat: int) -> int:
    """The seat's score if the game ended now."""
    require_state(state)
    player = state.players[seat]
    return points_of(player) - _penalty(state, player) - player.touches


def result(state: State) -> Result | None:
    """The scores with their parts, the ranks and the winners, once the game is over."""
    require_state(state)
    if not state.is_over:
        return None
    players = state.players
    scores = [score(state, seat) for seat in range(len(players))]
    parts: list[ScoreParts] = [
        {
            "completed": points_of(player),
            "unfinished": _penalty(state, player),
            "touches": player.touches,
            "puzzles": len(player.completed),
            "pieces": size_of(player.pieces),
        }
        for player in players
    ]
    merits = [
        (not player.out, total, part["puzzles"], part["pieces"])
        for player, total, part in zip(players, scores, parts, strict=True)
    ]
    ranks = [1 + sum(other > merit for other in merits) for merit in merits]
    rival = state.setup.mode.rival_score(state)
    if rival is not None:
        ranks = [rank + (bool(players[seat].out) or rival >= scores[seat]) for seat, rank in enumerate(ranks)]
    return {
        "reason": _reason(state),
        "scores": scores,
        "ranks": ranks,
        "winners": [seat for seat, rank in enumerate(ranks) if rank == 1],
        "parts": parts,
        "opponent_score": rival,
    }


def _penalty(state: State, player: Player) -> int:
    return sum(penalty_for(state, puzzle.id) for puzzle in player.puzzles)


def _reason(state: State) -> Reason:
    if is_forfeited(state.players, state.setup.mode.fewest_seats_in_play):
        return "forfeit"
    return "round_limit" if state.turn.last_round is None else "deck_empty"
