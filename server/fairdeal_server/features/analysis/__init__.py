"""Hints, reviews, their puzzles and evidence of cheating, which the solver's workers find and judge."""
