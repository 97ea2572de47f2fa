"""Verdicts, par, hints and reviews.

The server uses `pool`, `answers` and `catalogue`, which are light. The search itself loads numba, so it is imported
only by worker processes and by the `solve` command.
"""
