"""Keeps one account or address, and background work, from taking what the others need."""
