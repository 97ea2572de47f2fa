"""What the daily results add up to: seasons, divisions and titles, and the days that players take off."""
