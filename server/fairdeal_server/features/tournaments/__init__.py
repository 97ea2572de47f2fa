"""Tournaments and challenges: a few fresh deals, played in any order within a window of time."""
