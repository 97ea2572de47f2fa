"""The dailies' results: their boards and sums, streaks, profiles and archives."""
