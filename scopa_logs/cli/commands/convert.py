from collections.abc import Iterator
from itertools import chain
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from scopa_logs.cli.exit_codes import PROBLEMS_FOUND
from scopa_logs.cli.options import (
    DEFAULT_DB,
    STANDARD_OUTPUT,
    Db,
    FilterOptions,
    ReadingOptions,
    with_option_groups,
)
from scopa_logs.cli.printing import remark
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr, tr_plural

if TYPE_CHECKING:
    from scopa_logs.jobs.convert import Written
    from scopa_logs.jobs.outputs import Guard
    from scopa_logs.notation.formats.base import Format
    from scopa_logs.replay.game import Game


@with_option_groups
def convert(
    reading: ReadingOptions,
    filtering: FilterOptions,
    paths: Annotated[
        list[str] | None, Argument(metavar="PATH...", help="Without any, the archive's games.")
    ] = None,
    to: Annotated[
        Literal["jsonl", "shorthand", "csv"] | None,
        Option("--to", "--format", help="By default, as the output's name says, or jsonl."),
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", metavar="FILE", help="By default, standard output.")
    ] = None,
    fill: Annotated[bool, Option("--fill", help="Write in the hands, scores and result.")] = False,
    game: Annotated[
        list[str] | None, Option(metavar="ID", help="Only this game of the archive. Repeatable.")
    ] = None,
    db: Db = DEFAULT_DB,
) -> None:
    """Write games as JSON Lines, shorthand or CSV, from files or from the archive.

    Example: scopa-logs convert evening.scopa --fill --output evening.jsonl
    """
    from scopa_logs.cli.outputs import guard_for
    from scopa_logs.cli.record_files import print_error, remark_on_passed_over
    from scopa_logs.jobs.convert import games_of_archive
    from scopa_logs.jobs.read import usable_games
    from scopa_logs.notation.formats import output_format
    from scopa_logs.notation.input.sources import find_sources
    from scopa_logs.replay.problems import BROKEN
    from scopa_logs.replay.tally import Tally

    if output == STANDARD_OUTPUT:
        output = None
    format = output_format(to, output)
    if not paths:
        reading.remark_if_given()
        with games_of_archive(db, filtering.filters(), game or []) as games:
            written = _write_if_any(games, output, guard_for(None, db), format, fill)
        if not written:
            raise ScopaError(tr("no game matches"))
        _remark_on(written, output, format)
        return

    if game or filtering != FilterOptions():
        raise ScopaError(tr("--game and the filters choose from the archive: leave out the paths"))
    tally = Tally()
    options = reading.options()
    with find_sources(paths) as sources:
        # Each by name, since an earlier output in a folder would be converted again.
        guard = guard_for([source.path for source in sources], db)
        games = usable_games(sources, options, tally, print_error)
        written = _write_if_any(games, output, guard, format, fill)
    remark_on_passed_over(tally)
    if not written:
        raise ScopaError(tr("found no game that is whole enough to write"))
    _remark_on(written, output, format)
    if broken := tally.statuses[BROKEN]:
        remark(
            tr_plural("Left out {count:,} broken game.", "Left out {count:,} broken games.", broken)
        )
    if broken or tally.unreadable_files:
        raise Exit(PROBLEMS_FOUND)


def _write_if_any(
    games: Iterator["Game"], output: Path | None, guard: "Guard", format: "Format", fill: bool
) -> "Written | None":
    """Without a game, the output is not even opened."""
    from scopa_logs.cli.record_files import record_output
    from scopa_logs.jobs.convert import write_games

    first = next(games, None)
    if first is None:
        return None
    with record_output(output, guard) as file:
        return write_games(chain([first], games), file, format, fill)


def _remark_on(written: "Written", output: Path | None, format: "Format") -> None:
    from scopa_logs.cli.record_files import remark_on_output

    for what, games in sorted(written.left_out.items()):
        remark(
            tr_plural(
                "note: {format} cannot hold {what}, which {count:,} game had",
                "note: {format} cannot hold {what}, which {count:,} games had",
                games,
                format=format.name,
                what=tr(what),
            )
        )
    if output:
        remark_on_output(written.games, output)
