"""Plumbing that any part may use: arguments, files and optional libraries."""
