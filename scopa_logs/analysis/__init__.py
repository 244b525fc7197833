"""Bots, the search, and the grades and reasons that come from it."""
