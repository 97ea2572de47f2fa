"""Reaching a server: its address, the socket, and a connection that outlives sockets."""
