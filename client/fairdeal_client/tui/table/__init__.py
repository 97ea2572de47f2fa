"""Cards on the table: drawing them, and turning keys and clicks into moves."""
