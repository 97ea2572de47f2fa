"""Vineyard."""
