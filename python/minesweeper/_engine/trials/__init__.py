"""Runs a policy over many games: `evaluate`, `estimate`, `collect` and `compare`."""
