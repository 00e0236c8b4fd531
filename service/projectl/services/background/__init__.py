"""The work that no request waits for: bots' turns, the sweeper, packing and retention."""
