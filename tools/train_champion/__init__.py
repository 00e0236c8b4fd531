"""Training `champion` from nothing: `python -m tools.train_champion`."""
