"""The terminal games: the full-screen one, and the plain one."""
