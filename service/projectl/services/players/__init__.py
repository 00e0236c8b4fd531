"""Players: their tokens, their games and their feed."""
