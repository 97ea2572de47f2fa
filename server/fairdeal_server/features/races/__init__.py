"""Races: a room, a countdown, and one fresh deal for all."""
