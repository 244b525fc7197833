"""Labelled paragraphs, for the built-in reference."""

import textwrap

_WIDTH = 80


def print_paragraph(label: str, text: str, indent: int) -> None:
    first_line = label.ljust(indent)
    print(textwrap.fill(text, _WIDTH, initial_indent=first_line, subsequent_indent=" " * indent))
