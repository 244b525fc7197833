"""Ranking the moves of a position, as it stands in a game or as a player remembers it."""
