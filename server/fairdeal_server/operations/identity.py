"""Tells the databases and backups of one installation from those of another."""

from hashlib import sha256

from sqlalchemy import Connection, select

from fairdeal_server.db.tables import secrets

_SECRET = select(secrets.c.value).where(secrets.c.name == "deals")


def has_secret(connection: Connection) -> bool:
    return connection.scalar(_SECRET) is not None


def installation_id(connection: Connection) -> str:
    """Returns eight hex digits that outlast restores, upgrades and a move to PostgreSQL.

    They are a hash of the secret behind the deals, which every schema has, and they give nothing of it away.
    """
    return sha256(f"installation {connection.scalar(_SECRET)}".encode()).hexdigest()[:8]
