"""Where a finished game was lost, and which moves of a win cost length."""
