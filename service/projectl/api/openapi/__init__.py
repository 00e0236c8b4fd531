"""The OpenAPI document. `python -m projectl.api.openapi` prints it."""
