"""Looking for the one change that would clear a game's errors. `hints.py` is the way in."""
