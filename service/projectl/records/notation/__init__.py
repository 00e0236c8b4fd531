"""The text notation (`.plg`): a record with about one short line a turn, which a person can read and type."""
