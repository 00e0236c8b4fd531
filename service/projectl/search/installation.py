"""Whether the `sim` extra is there, which `champion` and the analysis need."""

from importlib.util import find_spec


class NotInstalled(ModuleNotFoundError):
    """The `sim` extra is missing. The message says what to install."""

    code = "not_installed"


def is_installed() -> bool:
    """It looks for the packages, and does not import them."""
    return all(find_spec(package) is not None for package in ("numba", "numpy"))


def require_simulator(user: str) -> None:
    if not is_installed():
        raise NotInstalled(f'{user} needs Numba and NumPy. Run: pip install "projectl[sim]"', name="numba")
