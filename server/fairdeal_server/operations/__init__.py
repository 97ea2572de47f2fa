"""Looking after a whole installation: backups, the move to PostgreSQL, status. All of it blocks."""
