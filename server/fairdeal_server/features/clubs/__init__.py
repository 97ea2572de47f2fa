"""Clubs: friends with boards of their own."""
