"""The shapes of requests, which are checked, and of responses, which are only described. Tests hold the two to it."""
