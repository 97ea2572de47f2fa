"""Sockets and HTTP: decode, limit, dispatch. Judges nothing. static/ is the page."""
