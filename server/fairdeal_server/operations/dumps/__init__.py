"""Backups: a SQLite database's is a SQLite file, and a PostgreSQL database's is pg_dump's custom format."""
