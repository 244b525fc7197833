from collections.abc import Sequence
from dataclasses import astuple
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from scopa_logs.cli.options import DEFAULT_DB, Db, FilterOptions, with_option_groups
from scopa_logs.cli.printing import say
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import short_list, tr, tr_plural

# If the filters choose more games than this, the user is asked first.
_MOST_WITHOUT_ASKING = 10


@with_option_groups
def remove(
    filtering: FilterOptions,
    games: Annotated[
        list[str] | None, Argument(metavar="GAME...", help="Ids, as `games` lists them.")
    ] = None,
    file: Annotated[
        Path | None,
        Option(metavar="PATH", help="Forget this file, with the games that no other holds."),
    ] = None,
    yes: Annotated[
        bool,
        Option("--yes", "-y", help=f"Do not ask, even for more than {_MOST_WITHOUT_ASKING} games."),
    ] = False,
    db: Db = DEFAULT_DB,
) -> None:
    """Take games out of the archive, by id, filter or file. No file is altered.

    Example: scopa-logs remove spring-12 spring-13
    """
    from scopa_logs.jobs.remove import matching_ids, remove_games

    if file:
        if games or filtering != FilterOptions():
            raise ScopaError(tr("--file goes alone: leave out the ids and the filters"))
        _remove_file(db, file)
        return
    filters = filtering.filters()
    if not games:
        # An empty value, as from a script's unset variable, must not choose every game.
        values = [value for value in astuple(filtering) if value is not None]
        if not values or "" in values:
            raise ScopaError(tr("name the games, or choose them with a filter such as --event"))
        games = matching_ids(db, filters)
        if not games:
            raise ScopaError(tr("no game matches"))
        if len(games) > _MOST_WITHOUT_ASKING and not yes:
            _ask_first(games)
    count = remove_games(db, games, filters)
    say(tr_plural("Removed {count:,} game.", "Removed {count:,} games.", count))


def _remove_file(archive: Path, file: Path) -> None:
    from scopa_logs.jobs.load.messages import game_line
    from scopa_logs.jobs.remove import remove_file

    removed = remove_file(archive, file)
    for game in removed.gone:
        say(f"  {game_line(game)}")
    say(tr_plural("Removed {count:,} game.", "Removed {count:,} games.", len(removed.gone)))
    if removed.staying:
        say(
            tr_plural(
                "{count:,} game stays, since it is also in {files}.",
                "{count:,} games stay, since they are also in {files}.",
                removed.staying,
                files=short_list(removed.files_holding),
            )
        )


def _ask_first(game_ids: Sequence[str]) -> None:
    from scopa_logs.cli.dialogues.prompts import confirm

    question = tr_plural(
        "Remove {count:,} game ({ids})?",
        "Remove {count:,} games ({ids})?",
        len(game_ids),
        ids=short_list(game_ids, limit=3),
    )
    try:
        agreed = confirm(question)
    except EOFError:
        print()
        raise ScopaError(tr("nothing was removed: --yes removes them without asking")) from None
    if not agreed:
        raise ScopaError(tr("nothing was removed"))
