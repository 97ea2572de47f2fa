"""The deals that players compete on, whether in a daily, a race or a tournament."""
