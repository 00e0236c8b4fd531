"""Training the network from nothing: `python -m projectl.search.training`."""
