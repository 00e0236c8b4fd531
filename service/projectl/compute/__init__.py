"""What lets long work share a process with short requests. It knows nothing of the game."""
