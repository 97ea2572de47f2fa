"""Verdicts, par, hints and reviews.

The server uses `pool`, `answers` and `catalogue`, which are light. The search and the games load numba, so they are
imported only by worker processes and by the `solve` command.
"""
