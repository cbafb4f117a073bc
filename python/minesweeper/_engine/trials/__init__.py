"""Runs a policy over many games: `evaluate`, `collect` and `compare`."""
