# Generated from openapi/openapi.json by sdk/generate.py. Do not edit.
__version__ = "1.2.0"
