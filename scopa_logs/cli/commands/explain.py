from typing import Annotated

from typer import Argument

from scopa_logs.cli.printing import print_paragraph
from scopa_logs.game.codes import CODES, EFFECTS, Code
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import quoted


def explain(
    code: Annotated[
        str | None, Argument(help="A problem code. Without one, all are listed.")
    ] = None,
) -> None:
    """Say what a problem code means, and what to do about it.

    Example: scopa-logs explain capture-priority
    """
    if code is None:
        for known in Code:
            print_paragraph(known, tr(known.traits.meaning), indent=18)
        return
    name = code.strip().lower().replace("_", "-")
    if name not in CODES:
        raise ScopaError(
            tr(
                "unknown code {code}; {suggestion}",
                code=quoted(code),
                suggestion=suggestion(name, CODES),
            )
        )
    traits = CODES[name].traits
    print(f"{name} ({tr(traits.kind)})\n")
    paragraphs = {
        tr("Meaning"): traits.meaning,
        tr("Example"): traits.example,
        tr("Effect"): EFFECTS[traits.kind],
        tr("Remedy"): traits.remedy,
    }
    indent = max(map(len, paragraphs)) + 2
    for label, text in paragraphs.items():
        print_paragraph(label, tr(text), indent)
