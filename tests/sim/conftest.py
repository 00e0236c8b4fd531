from importlib.util import find_spec

# Numba has no wheel for some systems, and `run` says so when it leaves the extra out.
collect_ignore_glob = [] if find_spec("numba") else ["test_*.py"]
