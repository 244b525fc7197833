from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

from typer import Argument, Exit, Option

from scopa_logs.cli.options import DEFAULT_DB, Db, FilterOptions, ReadingOptions, with_option_groups
from scopa_logs.cli.printing import remark
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.text import counted

if TYPE_CHECKING:
    from scopa_logs.replay.game import Game


@with_option_groups
def convert(
    reading: ReadingOptions,
    filtering: FilterOptions,
    paths: Annotated[
        list[str] | None, Argument(metavar="[PATH...]", help="Without any, the archive's games.")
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
    from scopa_logs.cli.records import usable_games
    from scopa_logs.notation.sources import found
    from scopa_logs.notation.writing import format_for
    from scopa_logs.replay.problems import BROKEN
    from scopa_logs.replay.survey import Tally

    form = to or (format_for(output) if output else "jsonl")
    if not paths:
        from scopa_logs.store import games
        from scopa_logs.store.connection import reading as read_archive

        with read_archive(db) as database:
            games.require_games(database)
            keys = filtering.filters().checked(database).game_keys(database)
            wanted = {games.find_game(database, one) for one in game or ()}
            keys = [key for key in keys if key in wanted or not wanted]
            _write(games.fetch(database, keys), form, output, fill, ScopaError("no game matches"))
        return
    if game or filtering != FilterOptions():
        raise ScopaError("--game and the filters choose from the archive: leave out the paths")
    tally = Tally()
    with found(paths) as sources:
        if output and output.exists() and any(output.samefile(one.path) for one in sources):
            raise ScopaError(f"{output} is one of the inputs: choose another name for the output")
        none = ScopaError("found no game that is whole enough to write")
        _write(usable_games(sources, reading.options(), tally), form, output, fill, none)
    if tally.statuses[BROKEN]:
        remark(f"Left out {counted(tally.statuses[BROKEN], 'broken game')}.")
    raise Exit(int(bool(tally.statuses[BROKEN] or tally.unreadable)))


def _write(
    games: Iterable["Game"], form: str, output: Path | None, fill: bool, none: ScopaError
) -> None:
    from scopa_logs.cli.records import record_output
    from scopa_logs.notation import writing
    from scopa_logs.replay.completion import events_for

    lost: Counter[str] = Counter()
    number = 0
    with ExitStack() as cleanup:
        for number, game in enumerate(games, 1):
            if number == 1:
                file = cleanup.enter_context(record_output(output))
                file.write(writing.opening(form))
            events = events_for(game, form, fill)
            lost.update(writing.left_out(form, events))
            file.write(writing.write_game(form, events, number))
    if not number:
        raise none
    for what, count in sorted(lost.items()):
        remark(f"note: {form} cannot hold {what}, which {counted(count, 'game')} had")
    if output:
        remark(f"Wrote {counted(number, 'game')} to {output}")
