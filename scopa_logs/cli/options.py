"""The arguments that commands share, so that each means the same everywhere."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Option

from scopa_logs.support.errors import ScopaError

if TYPE_CHECKING:
    import datetime

    from scopa_logs.notation.record import ReadOptions
    from scopa_logs.store.filters import Filters

Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
]
Db = Annotated[
    Path,
    Option("--db", envvar="SCOPA_LOGS_DB", metavar="FILE", help="The archive.", readable=False),
]
DEFAULT_DB = Path("scopa.duckdb")
Jobs = Annotated[
    int | None, Option(min=1, max=1024, metavar="N", help="Cores to use; by default, all.")
]
Seed = Annotated[
    int, Option(min=0, max=2**62, metavar="N", help="The same seed gives the same result.")
]
EffortName = Literal["quick", "standard", "deep"]
Effort = Annotated[EffortName, Option(help="How hard to search.")]
Limit = Annotated[int | None, Option(min=1, metavar="N", help="The most rows to show.")]


def _reading(help: str, metavar: str | None = None) -> Any:
    return Option(help=help, metavar=metavar, rich_help_panel="Reading files")


def _filter(help: str, metavar: str) -> Any:
    return Option(help=help, metavar=metavar, rich_help_panel="Filters")


@dataclass
class ReadingOptions:
    rules: Annotated[
        str | None, _reading("For games that state none: family,target=16.", "RULES")
    ] = None
    deck: Annotated[
        Literal["italian", "french", "spanish"] | None, _reading("For games that state none.")
    ] = None
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, _reading("How to read a date like 03/04/2026.")
    ] = None
    column: Annotated[
        list[str] | None, _reading("A heading of your own: card=mossa. Repeatable.", "NAME=HEADING")
    ] = None

    def options(self) -> "ReadOptions":
        from scopa_logs.notation.reading import read_options

        return read_options(self.rules, self.deck, self.date_order, self.column or ())


@dataclass
class SourceOptions(ReadingOptions):
    """Where the games come from: the archive, or files loaded into memory."""

    db: Db = DEFAULT_DB
    from_: Annotated[
        list[str] | None,
        Option("--from", metavar="PATH", help="Read these files in place of an archive."),
    ] = None


@dataclass
class FilterOptions:
    player: Annotated[str | None, _filter("Only this player.", "NAME")] = None
    opponent: Annotated[str | None, _filter("Only against this player.", "NAME")] = None
    event: Annotated[str | None, _filter("Only this event.", "NAME")] = None
    preset: Annotated[str | None, _filter("Only this preset.", "NAME")] = None
    player_count: Annotated[int | None, _filter("Only games of 2, 3 or 4.", "N")] = None
    since: Annotated[str | None, _filter("From this day on.", "DATE")] = None
    until: Annotated[str | None, _filter("Up to and including this day.", "DATE")] = None

    def filters(self) -> "Filters":
        from scopa_logs.store.filters import Filters

        dates = _day(self.since, "--since"), _day(self.until, "--until")
        return Filters(
            self.player, self.opponent, self.event, self.preset, self.player_count, *dates
        )


def _day(written: str | None, flag: str) -> "datetime.date | None":
    import datetime

    from scopa_logs.notation.dates import read_date
    from scopa_logs.notation.record import Unreadable

    try:
        return datetime.date.fromisoformat(read_date(written, lambda: None)[0]) if written else None
    except Unreadable:
        raise ScopaError(f"{flag} takes a date such as 2026-03-14, not {written}") from None


@dataclass
class OutputOptions:
    format: Annotated[Literal["table", "json", "csv"], Option(help="How to print it.")] = "table"
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write a .csv, .json, .parquet or .xlsx."),
    ] = None

    @property
    def to_screen(self) -> bool:
        return self.format == "table" and self.output is None


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take one of the classes above in place of all its options."""
    groups = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if parameter.annotation in (ReadingOptions, SourceOptions, FilterOptions, OutputOptions):
            members = inspect.signature(parameter.annotation).parameters
            groups[name] = parameter.annotation, list(members)
            parameters += members.values()
        else:
            parameters.append(parameter)

    @functools.wraps(command)
    def with_groups(**given: Any) -> None:
        for name, (group, members) in groups.items():
            given[name] = group(**{member: given.pop(member) for member in members})
        command(**given)

    flat = [parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY) for parameter in parameters]
    with_groups.__signature__ = inspect.Signature(flat)  # type: ignore[attr-defined]
    with_groups.__annotations__ = {parameter.name: parameter.annotation for parameter in flat}
    return with_groups
