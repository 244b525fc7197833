"""Sheets that have scores and no plays: results, and the paper scoresheet."""
