"""Why a move lost points. `finding.py` is the way in, and `reports/words/` words the answer."""
