"""The organiser's console: its requests, which call the same operations as the commands."""
