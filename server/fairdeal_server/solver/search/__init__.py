"""One best-first search for every game, and what a game has to give it."""
