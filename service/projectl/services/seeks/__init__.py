"""Seeks: finding an opponent without naming one."""
