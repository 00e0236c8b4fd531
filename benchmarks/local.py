"""The benchmarks that need no server, as figures."""

from collections.abc import Iterator

from . import arena, engine
from .figures import Figure, Size


def engine_speed(size: Size) -> Iterator[Figure]:
    found = engine.measure(size.seconds / 8)
    yield Figure("Random play, against python-chess", found["ratio"], "x", at_least=engine.TARGET)
    yield Figure("Engine: moves a second", found["engine_moves_per_second"])
    yield Figure("python-chess: moves a second", found["chess_moves_per_second"])


def arena_memory(size: Size) -> Iterator[Figure]:
    few, many = size.arena_games, 10 * size.arena_games
    small, large = arena.peak_megabytes(few), arena.peak_megabytes(many)
    yield Figure(f"Peak memory at {many:,} games, against {few:,}", large / small, "x", at_most=1.1)
    yield Figure(f"Peak memory at {many:,} games", large, "MiB")


BENCHMARKS = {"engine": engine_speed, "arena": arena_memory}
