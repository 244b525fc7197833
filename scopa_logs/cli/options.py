"""The arguments that commands share, so that each means the same everywhere."""

import datetime
import functools
import inspect
from collections.abc import Callable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

from typer import Argument, Context, Option

from scopa_logs.cli.printing import remark
from scopa_logs.support.archive_files import DEFAULT_ARCHIVE
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.language import Language, switch_to
from scopa_logs.support.messages import tr

if TYPE_CHECKING:
    from scopa_logs.jobs.outputs import Guard
    from scopa_logs.notation.input.options import ReadOptions
    from scopa_logs.stats.league_rules import LeagueRules
    from scopa_logs.store.filters import Filters

# The sections of `--help` for options that few need. They stand last, in this order.
READING = "Reading files"
SELDOM = "Other options"

Paths = Annotated[
    list[str], Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
]
Db = Annotated[
    Path,
    Option("--db", envvar="SCOPA_LOGS_DB", metavar="FILE", help="The archive.", readable=False),
]
DEFAULT_DB = DEFAULT_ARCHIVE
Jobs = Annotated[
    int | None,
    Option(
        min=1, max=1024, metavar="N", help="Cores to use; by default, all.", rich_help_panel=SELDOM
    ),
]
Seed = Annotated[
    int, Option(min=0, max=2**62, metavar="N", help="The same seed gives the same result.")
]
EffortName = Literal["quick", "standard", "deep"]
Effort = Annotated[EffortName, Option(help="How hard to search.")]
Limit = Annotated[int | None, Option(min=1, metavar="N", help="The most rows to show.")]
# In place of a file to write.
STANDARD_OUTPUT = Path("-")
LANG_HELP = "The language of the output. By default, the system's."
Lang = Annotated[Language | None, Option("--lang", help=LANG_HELP, rich_help_panel=SELDOM)]


def _reading(help: str, metavar: str | None = None, *flag: str) -> object:
    return Option(*flag, help=help, metavar=metavar, rich_help_panel=READING)


def _filter(help: str, metavar: str) -> object:
    return Option(help=help, metavar=metavar, rich_help_panel="Filters")


def _league(help: str, metavar: str) -> object:
    return Option(help=help, metavar=metavar, rich_help_panel="The league")


def is_from_settings(context: Context, name: str) -> bool:
    """Whether this parameter has its value from `scopa.toml`."""
    source = context.get_parameter_source(name)
    return source is not None and source.name == "DEFAULT_MAP"


class _Group:
    # Its options that have their values from `scopa.toml`. Where those do not apply, it is no slip.
    from_settings: frozenset[str] = frozenset()

    def typed(self, name: str) -> Any:
        """An option's value, or None unless it was on the command line."""
        return None if name in self.from_settings else getattr(self, name)


@dataclass
class ReadingOptions(_Group):
    rules: Annotated[
        str | None, _reading("For games that state none: family,target=16.", "RULES")
    ] = None
    deck: Annotated[
        Literal["italian", "french", "spanish", "tunisian"] | None,
        _reading("For games that state none: italian, french, spanish or tunisian.", "DECK"),
    ] = None
    card_numbers: Annotated[
        str | None, _reading("For cards as 0 to 39: DCBS, or CDSB,from=1,by=value.", "SUITS")
    ] = None
    date_order: Annotated[
        Literal["dmy", "mdy", "ymd"] | None, _reading("How to read a date like 03/04/2026.")
    ] = None
    columns: Annotated[
        list[str] | None,
        _reading(
            "A heading or a path of your own: card=move.card. Repeatable.", "FIELD=PATH", "--column"
        ),
    ] = None
    constants: Annotated[
        list[str] | None, _reading("A constant: event=Cup. Repeatable.", "FIELD=VALUE", "--set")
    ] = None
    encoding: Annotated[
        str | None, _reading("For text that is misread: cp1252, mac-roman.", "NAME")
    ] = None

    def options(self) -> "ReadOptions":
        from scopa_logs.notation.input.options import ReadOptions

        given = {option.name: self.typed(option.name) for option in fields(ReadingOptions)}
        club_rules = self.rules if "rules" in self.from_settings else None
        return ReadOptions.of(**given, club_rules=club_rules)

    def remark_if_given(self) -> None:
        """For a command that is about to read the archive, and no file."""
        if any(self.typed(option.name) for option in fields(ReadingOptions)):
            remark(tr("note: the options for reading files do not apply to an archive"))


@dataclass
class SourceOptions(ReadingOptions):
    """Where the games come from: the archive, or files loaded into memory."""

    db: Db = DEFAULT_DB
    from_: Annotated[
        list[str] | None,
        Option("--from", metavar="PATH", help="Read these files in place of an archive."),
    ] = None

    def guard(self) -> "Guard":
        from scopa_logs.cli.outputs import guard_for

        return guard_for(self.from_, self.db)


@dataclass
class FilterOptions(_Group):
    player: Annotated[str | None, _filter("Only this player.", "NAME")] = None
    opponent: Annotated[str | None, _filter("Only against this player.", "NAME")] = None
    event: Annotated[str | None, _filter("Only this event.", "NAME")] = None
    stage: Annotated[str | None, _filter("Only this stage, such as a group.", "NAME")] = None
    preset: Annotated[str | None, _filter("Only this preset.", "NAME")] = None
    player_count: Annotated[int | None, _filter("Only games of so many players.", "N")] = None
    since: Annotated[str | None, _filter("From this day on.", "DATE")] = None
    until: Annotated[str | None, _filter("Up to and including this day.", "DATE")] = None

    def filters(self) -> "Filters":
        from scopa_logs.store.filters import Filters

        return Filters(
            player=self.player,
            opponent=self.opponent,
            event=self.event,
            stage=self.stage,
            preset=self.preset,
            player_count=self.player_count,
            since=_read_day(self.since, "--since"),
            until=_read_day(self.until, "--until"),
        )


def _read_day(written: str | None, flag: str) -> datetime.date | None:
    from scopa_logs.notation.dates import read_date
    from scopa_logs.notation.problems import Unreadable

    if not written:
        return None
    try:
        return datetime.date.fromisoformat(read_date(written).date)
    except Unreadable:
        raise ScopaError(
            tr("{flag} takes a date such as 2026-03-14, not {written}", flag=flag, written=written)
        ) from None


@dataclass
class LeagueOptions(_Group):
    points: Annotated[
        str | None, _league("For a win, a draw and a loss; by default 3,1,0.", "W,D,L")
    ] = None
    tie_break: Annotated[
        str | None,
        _league(
            "In order, any of head-to-head, difference, for and wins; by default difference,for.",
            "A,B",
        ),
    ] = None
    min_games: Annotated[int | None, _league("Rank only those with so many games.", "N")] = None
    pairs: Annotated[
        bool, Option("--pairs", help="Rank partnerships.", rich_help_panel="The league")
    ] = False

    @property
    def are_typed(self) -> bool:
        values = (self.typed(option.name) for option in fields(self))
        return any(value is not None and value is not False for value in values)

    def rules(self) -> "LeagueRules":
        from scopa_logs.stats.league_rules import league_rules

        return league_rules(self.points, self.min_games, self.pairs, self.tie_break)


@dataclass
class OutputOptions(_Group):
    format: Annotated[Literal["table", "json", "csv"], Option(help="How to print it.")] = "table"
    output: Annotated[
        Path | None,
        Option("--output", "-o", metavar="FILE", help="Write a .csv, .json, .parquet or .xlsx."),
    ] = None

    @property
    def to_screen(self) -> bool:
        return self.format == "table" and self.output is None

    @property
    def to_workbook(self) -> bool:
        return self.output is not None and self.output.suffix.lower() == ".xlsx"


_GROUPS = (ReadingOptions, SourceOptions, FilterOptions, LeagueOptions, OutputOptions)


def with_option_groups(command: Callable[..., None]) -> Callable[..., None]:
    """Let a command take one of the classes above in place of all its options.

    typer reads a function's signature, and knows no groups. So it is shown a wrapper in which
    each group's fields are parameters, and the wrapper gathers them again.
    """
    groups: dict[str, type] = {}
    parameters: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if parameter.annotation in _GROUPS:
            groups[name] = parameter.annotation
            parameters += inspect.signature(parameter.annotation).parameters.values()
        else:
            parameters.append(parameter)
    takes_context = any(parameter.annotation is Context for parameter in parameters)
    if not takes_context:
        parameters.append(
            inspect.Parameter("context", inspect.Parameter.KEYWORD_ONLY, annotation=Context)
        )

    @functools.wraps(command)
    def wrapper(context: Context, **arguments: object) -> None:
        for name, group in groups.items():
            options = inspect.signature(group).parameters
            gathered = group(**{option: arguments.pop(option) for option in options})
            gathered.from_settings = frozenset(
                option for option in options if is_from_settings(context, option)
            )
            arguments[name] = gathered
        if takes_context:
            arguments["context"] = context
        command(**arguments)

    by_keyword = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
    wrapper.__signature__ = inspect.Signature(by_keyword)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in by_keyword}
    return wrapper


def with_language_option(command: Callable[..., None]) -> Callable[..., None]:
    """The command with `--lang` added to the signature that typer reads."""

    @functools.wraps(command)
    def wrapper(lang: Language | None = None, **arguments: object) -> None:
        if lang:
            switch_to(lang)
        command(**arguments)

    added = inspect.Parameter("lang", inspect.Parameter.KEYWORD_ONLY, default=None, annotation=Lang)
    parameters = [*inspect.signature(command).parameters.values(), added]
    wrapper.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    wrapper.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return wrapper
