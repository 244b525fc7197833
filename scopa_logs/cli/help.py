"""`--help`, laid out for people who do not program.

typer's own layout names Python's types, and puts its own options before the commands. Its
classes of contexts and formatters are private, so they are `Any` here.
"""

import inspect
import textwrap
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from typer.core import TyperArgument, TyperCommand, TyperGroup, TyperOption

from scopa_logs.cli.options import READING, SELDOM

# A name as it is typed, and what it does.
Row = tuple[str, str]

_OPTIONS = "Options"
_WIDEST_NAME = 22
_NARROWEST_SCREEN = 50


class Command(TyperCommand):
    """One of the program's commands."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        names = [_in_usage(argument) for argument in self._arguments()]
        return [*names, "[OPTIONS]"]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        arguments = [(_name_of(argument), _meaning(argument)) for argument in self._arguments()]
        _print_help(self, ctx, {"Arguments": arguments, **self.own_sections()})

    def own_sections(self) -> dict[str, list[Row]]:
        """What a subclass has to say between the arguments and the options."""
        return {}

    def _arguments(self) -> list[TyperArgument]:
        return [parameter for parameter in self.params if isinstance(parameter, TyperArgument)]


class Group(TyperGroup):
    """The program, with its commands by section."""

    def collect_usage_pieces(self, ctx: Any) -> list[str]:
        return ["COMMAND", "[OPTIONS]"]

    def format_help(self, ctx: Any, formatter: Any) -> None:
        sections: dict[str, list[Row]] = defaultdict(list)
        for name, command in self.commands.items():
            assert isinstance(command, Command)
            sections[command.rich_help_panel or ""].append((name, next(_paragraphs(command))))
        _print_help(self, ctx, sections)


def _print_help(command: Command | Group, ctx: Any, first: Mapping[str, Sequence[Row]]) -> None:
    from scopa_logs.reports.terminal.screen import Screen

    screen = Screen()
    screen.show(command.get_usage(ctx))
    for paragraph in _paragraphs(command):
        screen.show()
        screen.show(paragraph)
    for title, rows in {**first, **_option_sections(command, ctx)}.items():
        if rows:
            screen.show()
            screen.heading(title)
            for line in _lines(rows, screen.width):
                screen.show(line)


def _lines(rows: Sequence[Row], width: int) -> Iterator[str]:
    """Two columns. A name that is too wide for the first has a line to itself."""
    fitting = [len(name) for name, _ in rows if len(name) <= _WIDEST_NAME]
    name_width = max(fitting, default=_WIDEST_NAME)
    for name, meaning in rows:
        if len(name) > name_width:
            yield f"  {name}"
            name = ""
        start = f"  {name:{name_width}}  "
        yield from textwrap.wrap(
            meaning,
            width=max(width, _NARROWEST_SCREEN),
            initial_indent=start,
            subsequent_indent=" " * len(start),
            break_on_hyphens=False,
        )


def _paragraphs(command: Command | Group) -> Iterator[str]:
    for paragraph in inspect.cleandoc(command.help or "").split("\n\n"):
        yield paragraph.replace("\n", " ")


def _option_sections(command: Command | Group, ctx: Any) -> dict[str, list[Row]]:
    sections: dict[str, list[Row]] = defaultdict(list, {_OPTIONS: []})
    for option in command.get_params(ctx):
        if isinstance(option, TyperOption):
            title = option.rich_help_panel or _OPTIONS
            if option.name == "help" and SELDOM in sections:
                title = SELDOM
            sections[title].append((_as_typed(option), _meaning(option)))
    for title in (READING, SELDOM):
        sections[title] = sections.pop(title, [])
    return sections


def _name_of(argument: TyperArgument) -> str:
    return argument.metavar or argument.name.upper()


def _in_usage(argument: TyperArgument) -> str:
    return _name_of(argument) if argument.required else f"[{_name_of(argument)}]"


def _as_typed(option: TyperOption) -> str:
    long_first = sorted(option.opts, key=lambda flag: not flag.startswith("--"))
    flags = ", ".join(long_first)
    if option.is_flag:
        return flags
    value = option.metavar or "|".join(option.type_descriptor.choices or ())
    return f"{flags} {value}"


def _meaning(parameter: TyperArgument | TyperOption) -> str:
    sentences = [parameter.help or ""]
    if parameter.default is not None and parameter.default is not False:
        sentences.append(f"Default: {parameter.default}.")
    if parameter.envvar:
        sentences.append(f"Also set by {parameter.envvar}.")
    return " ".join(sentences)
