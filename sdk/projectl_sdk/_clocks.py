"""Reading a game's clock."""

import time
from datetime import datetime

from .models import Game


def seconds_left(game: Game, seat: int) -> float | None:
    """Until the seat times out, by this machine's clock. None unless the seat is to act and has a deadline."""
    player = game.players[seat]
    deadline = player.bank.deadline if player.bank else game.deadline
    if deadline is None or seat not in game.to_act or player.bot:
        return None
    return max(0.0, datetime.fromisoformat(deadline).timestamp() - time.time())
