from projectl.analysis import is_installed

collect_ignore = [] if is_installed() else ["test_command.py", "test_lines.py", "test_review.py"]
