"""The DuckDB archive: its schema, and all that changes it."""
