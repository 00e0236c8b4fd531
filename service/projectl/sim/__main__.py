"""`python -m projectl.sim [MODULE]...` compiles the simulator, and each named module by its `warm_up`."""

import sys
from importlib import import_module

from .warming import warm_up

if __name__ == "__main__":
    for name in sys.argv[1:]:
        import_module(name).warm_up()
    warm_up()
