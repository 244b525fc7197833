"""The terminal, files and pages, and every sentence about a figure. No SQL and no rules."""
