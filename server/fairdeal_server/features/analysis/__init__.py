"""Hints, reviews and their puzzles, which the solver's workers find and judge."""
