"""What one server process keeps for itself: its clock, heartbeat, health and troubles, and its listener for changes."""
