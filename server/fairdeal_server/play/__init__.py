"""A game as a deal and a log: undo, counting, status, results, and what of it goes on the wire."""
