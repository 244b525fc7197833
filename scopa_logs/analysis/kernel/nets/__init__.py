"""The imagined players, who choose by a neural net."""
