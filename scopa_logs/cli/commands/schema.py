import json
import textwrap


def _paragraph(label: str, words: str, indent: int) -> None:
    opening = label.ljust(indent)
    print(textwrap.fill(words, 80, initial_indent=opening, subsequent_indent=" " * indent))


def schema() -> None:
    """Print the JSON Schema of one line of the notation.

    Example: scopa-logs schema > event.schema.json
    """
    from scopa_logs.notation.events import json_schema

    print(json.dumps(json_schema(), indent=2))
