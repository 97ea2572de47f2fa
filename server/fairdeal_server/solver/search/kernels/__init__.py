"""The inner loops of the search, compiled by numba. Each takes a batch of states, two 64-bit words a state."""
