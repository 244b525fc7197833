"""The referee: from a `Record` to a `Game` with its problems. Start at `referee.py`."""
