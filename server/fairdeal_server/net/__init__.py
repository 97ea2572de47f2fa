"""HTTP and sockets: decode, limit, dispatch. Names no request type."""
