"""Playing a match on this machine, in several processes."""
