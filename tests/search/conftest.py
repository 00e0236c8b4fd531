from projectl.search import is_installed

collect_ignore_glob = [] if is_installed() else ["test_*.py"]
