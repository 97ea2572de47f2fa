"""The server's days, their deals, and each player's one ranked attempt."""
