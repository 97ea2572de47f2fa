"""Checks a day's archive by the rules alone, with no server and no database. docs/audit.md says what that proves."""
