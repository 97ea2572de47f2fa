"""Following a reply, which is the one way to be pushed to."""
