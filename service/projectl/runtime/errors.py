"""What keeps a server from starting."""


class StartError(Exception):
    """Its message is one line for the operator: the cause, and what to do."""
