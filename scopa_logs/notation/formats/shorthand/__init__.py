"""Shorthand, for typing up a paper record."""
