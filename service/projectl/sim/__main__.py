"""`python -m projectl.sim [MODULE]...` compiles ahead of time: each module, by its `warm_up`, and the simulator."""

import sys
from importlib import import_module

from .warming import warm_up

if __name__ == "__main__":
    # The modules come first, because a server that has just started needs only what they use.
    for name in sys.argv[1:]:
        import_module(name).warm_up()
    warm_up()
