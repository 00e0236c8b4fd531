"""Training the network by self-play, for `projectl train`."""
