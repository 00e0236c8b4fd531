"""The use cases. They know neither HTTP nor Redis commands."""
