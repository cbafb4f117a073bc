"""Words and boards as plain text, for every front end."""
