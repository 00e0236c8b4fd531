"""What a search needs before it can start: the `sim` extra, and sound weights."""

from importlib.util import find_spec


class NotInstalled(ModuleNotFoundError):
    """The `sim` extra is missing. The message says what to install."""

    code = "not_installed"


class BadWeights(ValueError):
    """A file of weights is missing, damaged or for another network. The message says which."""


def is_installed() -> bool:
    """It looks for the packages, and does not import them."""
    return all(find_spec(package) is not None for package in ("numba", "numpy"))


def require_simulator(user: str) -> None:
    if not is_installed():
        raise NotInstalled(f'{user} needs Numba and NumPy. Run: pip install "projectl[sim]"', name="numba")
