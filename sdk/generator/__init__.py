"""Writes the generated files of `projectl_sdk` from the OpenAPI document."""
