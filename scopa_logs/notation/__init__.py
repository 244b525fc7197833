"""Reading and writing records: syntax, never legality."""
