"""The search, compiled by numba. It holds the one second copy of the rules."""
