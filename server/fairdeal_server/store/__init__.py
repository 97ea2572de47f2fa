"""The tables, the batching writer, and all SQL. Functions take a connection that is inside a transaction."""
