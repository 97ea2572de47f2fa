"""Hints and reviews, which the solver's workers find."""
