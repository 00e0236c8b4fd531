"""The typed models and their logic, with no I/O."""
