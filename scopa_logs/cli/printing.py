"""Plain lines for the user. Tables go through `reports/terminal.py`."""

import sys

from scopa_logs.support.text import printable


def say(line: str) -> None:
    """Print a line of the result."""
    print(printable(line))


def remark(line: str) -> None:
    """Print a line that is no part of the result, on standard error."""
    sys.stdout.flush()
    print(printable(line), file=sys.stderr)
