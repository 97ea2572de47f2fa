"""The release's number. Both pyproject.toml files read it from here."""

__version__ = "0.3.0"
