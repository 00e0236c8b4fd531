"""Benchmarks of the engine, the arena and the server. docs/performance.md has the method."""
