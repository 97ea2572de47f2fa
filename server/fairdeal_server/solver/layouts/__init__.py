"""Positions as people type them into files."""
