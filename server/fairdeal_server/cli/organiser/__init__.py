"""The commands that work on an installation's database. docs/organiser.md describes them."""
