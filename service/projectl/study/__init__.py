"""One player's many games in one report."""
