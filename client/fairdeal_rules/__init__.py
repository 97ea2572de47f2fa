"""The games. Pure: no I/O, clock or randomness."""
