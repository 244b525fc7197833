import textwrap
from typing import Annotated

from typer import Argument

from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion
from scopa_logs.support.text import quoted


def _paragraph(label: str, words: str, indent: int) -> None:
    opening = label.ljust(indent)
    print(textwrap.fill(words, 80, initial_indent=opening, subsequent_indent=" " * indent))


def explain(
    code: Annotated[
        str | None, Argument(help="A problem code. Without one, all are listed.")
    ] = None,
) -> None:
    """Say what a problem code means, and what to do about it.

    Example: scopa-logs explain capture-priority
    """
    from scopa_logs.replay.codes import CODES, EFFECTS

    if code is None:
        for name, entry in CODES.items():
            _paragraph(name, entry.meaning, 18)
        return
    name = code.strip().lower().replace("_", "-")
    if name not in CODES:
        raise ScopaError(f"unknown code {quoted(code)}; {suggestion(name, CODES)}")
    entry = CODES[name]
    print(f"{name} ({entry.kind})\n")
    parts = entry.meaning, entry.example, EFFECTS[entry.kind], entry.remedy
    for label, words in zip(("Meaning", "Example", "Effect", "Remedy"), parts, strict=True):
        _paragraph(label, words, 9)
