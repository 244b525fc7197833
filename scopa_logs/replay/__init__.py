"""The referee: from a record to a replayed game and its problems."""
