"""Terminal and HTML views of the answers. No SQL and no rules."""
