"""A shuffle that gives the same order for a seed in every release, on every platform."""

from collections.abc import Iterable
from hashlib import sha256

Seed = int | str


def shuffled(items: Iterable[str], seed: Seed) -> list[str]:
    """The items in the order of `SHA-256("<seed>:<item>")`. So the seeds 7 and "7" are the same."""
    prefix = f"{seed}:".encode(errors="surrogatepass")
    return sorted(items, key=lambda item: sha256(prefix + item.encode()).digest())
