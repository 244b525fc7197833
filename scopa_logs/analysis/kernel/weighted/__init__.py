"""The search for any rules. Its imagined players choose by weights."""
