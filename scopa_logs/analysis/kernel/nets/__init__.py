"""The search for Scopone. Its imagined players choose by a neural net."""
