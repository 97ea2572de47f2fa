"""Simulated players, honest and not, for `benchmarks.fair_play`."""
