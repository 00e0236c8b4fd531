"""Games: creating them, taking seats, playing, undoing, and reading them."""
