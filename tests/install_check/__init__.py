"""Tries `scripts/install` for real, in containers. `scripts/check-install` runs it."""
