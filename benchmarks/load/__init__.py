"""The load generator that the server benchmarks share. It only ever connects to 127.0.0.1, for a set time."""
