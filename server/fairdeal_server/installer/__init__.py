"""The part of `scripts/install` that runs as root from the release that it has just built, and switches to that."""
