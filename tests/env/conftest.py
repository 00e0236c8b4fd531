from importlib.util import find_spec

collect_ignore_glob = [] if all(map(find_spec, ("numba", "gymnasium", "pettingzoo"))) else ["test_*.py"]
