"""Playing, watching and replaying a game, whichever contest it belongs to."""
