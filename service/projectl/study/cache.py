"""Findings on disk, so that no game is reviewed twice. A file for each is safe for several studies at once."""

import os
import tempfile
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import orjson
from platformdirs import user_cache_path

from .. import __version__
from ..engine import action_to_json
from ..engine.lowlevel import seen_cards
from ..records import Replay
from .findings import Findings, JudgedTurn

_PACKAGE = Path(__file__).parents[1]
_SOURCES = ("analysis/*.py", "search/*.py", "search/*.npz", "search/kernels/*.py", "study/findings.py")


def game_key(replay: Replay, seat: int, level: int) -> str:
    """It leaves out what a review does not look at: names, tags, comments and the cards that never appeared."""
    setup, seen = replay.first.setup, seen_cards(replay.state)
    deal = [[card if card in seen else None for card in cards] for cards in replay.deal.values()]
    moves = [(step.seat, action_to_json(step.action)) for step in replay.steps]
    facts = [
        _reviewer(),
        __version__,
        seat,
        level,
        setup.players,
        setup.mode.name,
        setup.difficulty,
        [*setup.rules],
        deal,
        moves,
    ]
    return sha256(orjson.dumps(facts)).hexdigest()


def load(key: str) -> Findings | None:
    """A damaged file counts as none."""
    with suppress(OSError, ValueError, TypeError):
        turns, *rest = orjson.loads(_path(key).read_bytes())
        return Findings([JudgedTurn(*each) for each in turns], *rest)
    return None


def save(key: str, findings: Findings) -> None:
    """Without a folder to write to, the study still works."""
    with suppress(OSError):
        _path(key).parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=_path(key).parent, delete=False) as draft:
            draft.write(orjson.dumps(findings, default=list))
        os.replace(draft.name, _path(key))


def _path(key: str) -> Path:
    return Path(os.environ.get("PROJECTL_CACHE_DIR") or user_cache_path("projectl"), "studies", key[:2], key[2:])


@cache
def _reviewer() -> str:
    """It changes with the code and the weights behind a review."""
    files = sorted(path for pattern in _SOURCES for path in _PACKAGE.glob(pattern))
    return sha256(b"".join(path.read_bytes() for path in files)).hexdigest()
