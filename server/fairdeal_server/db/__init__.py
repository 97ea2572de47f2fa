"""Connections, the batching writer, the schema and ranked tables. Decides nothing about the game."""
