"""The search behind `champion` and the analysis: a network, its features, a beam over turns, and rollouts.

Importing this package needs neither NumPy nor Numba, but importing the modules that search does.
"""

from .installation import NotInstalled, is_installed, require_simulator

__all__ = ["NotInstalled", "is_installed", "require_simulator"]
