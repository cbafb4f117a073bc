"""What the terminal games, the widget and the site share around a game that a person plays."""
