"""Reference data that lies beside the checkout. Tests that need it skip without it."""

from pathlib import Path

import pytest

REPO = Path(__file__).resolve().parents[2]


def shared_file(name):
    path = REPO.parent / "shared" / name
    if not path.exists():
        pytest.skip(f"needs ../shared/{name}, which is not part of the repository")
    return path
