"""What the server can do, one file a capability. A handler takes a visitor and a request, and gives a reply."""
