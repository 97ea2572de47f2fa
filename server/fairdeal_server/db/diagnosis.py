"""Tells from a driver's error what kind of failure it was. One that is of no kind named here is a fault of our own."""

import sqlite3
from enum import Enum, auto

from sqlalchemy import exc


class Failure(Enum):
    OUTAGE = auto()
    DAMAGE = auto()
    NO_DATABASE = auto()
    CONFLICT = auto()
    FAULT = auto()


_SQLITE_OUTAGES = (
    sqlite3.SQLITE_BUSY,
    sqlite3.SQLITE_LOCKED,
    sqlite3.SQLITE_PROTOCOL,
    sqlite3.SQLITE_INTERRUPT,
    sqlite3.SQLITE_FULL,
    sqlite3.SQLITE_IOERR,
    sqlite3.SQLITE_NOMEM,
    sqlite3.SQLITE_CANTOPEN,
    sqlite3.SQLITE_PERM,
    sqlite3.SQLITE_READONLY,
)
_BY_SQLITE_CODE = dict.fromkeys(_SQLITE_OUTAGES, Failure.OUTAGE) | {
    sqlite3.SQLITE_CORRUPT: Failure.DAMAGE,
    sqlite3.SQLITE_NOTADB: Failure.NO_DATABASE,
    sqlite3.SQLITE_CONSTRAINT: Failure.CONFLICT,
    sqlite3.SQLITE_CONSTRAINT_NOTNULL: Failure.FAULT,
}
# By a whole SQLSTATE, or by its class.
_BY_SQLSTATE = {
    "08": Failure.OUTAGE,  # the connection
    "23": Failure.CONFLICT,
    "23502": Failure.FAULT,  # a missing value, which no second try will bring
    "25006": Failure.OUTAGE,  # read-only, as a standby is until it is promoted
    "25P03": Failure.OUTAGE,  # the transaction was idle for too long
    "25P04": Failure.OUTAGE,  # the transaction took too long
    "40": Failure.OUTAGE,  # a deadlock, or another reason to try again
    "53": Failure.OUTAGE,  # no disk, memory or connections left
    "55P03": Failure.OUTAGE,  # the wait for a lock took too long
    "57": Failure.OUTAGE,  # cancelled, or shutting down
    "58": Failure.OUTAGE,  # its operating system failed it
    "XX001": Failure.DAMAGE,
    "XX002": Failure.DAMAGE,
}


def diagnose(error: exc.DBAPIError) -> Failure:
    if isinstance(error.orig, sqlite3.Error):
        code = getattr(error.orig, "sqlite_errorcode", 0)
        return _BY_SQLITE_CODE.get(code) or _BY_SQLITE_CODE.get(code & 0xFF, Failure.FAULT)
    if state := getattr(error.orig, "sqlstate", None):
        return _BY_SQLSTATE.get(state) or _BY_SQLSTATE.get(state[:2], Failure.FAULT)
    # PostgreSQL said nothing: it can't be reached, or has hung up.
    is_cut_off = error.connection_invalidated or isinstance(error, exc.OperationalError | exc.InterfaceError)
    return Failure.OUTAGE if is_cut_off else Failure.FAULT
