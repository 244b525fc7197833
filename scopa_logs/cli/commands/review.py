from pathlib import Path
from typing import Annotated, Literal

from typer import Argument, Option

from scopa_logs.cli.options import EffortName, Jobs, Seed, SourceOptions, with_option_groups
from scopa_logs.cli.printing import remark
from scopa_logs.cli.progress import warn_of_compiling
from scopa_logs.support.errors import ScopaError


@with_option_groups
def review(
    source: SourceOptions,
    game: Annotated[
        str | None, Argument(help="An id. It may be left out when there is only one game.")
    ] = None,
    html: Annotated[Path | None, Option(metavar="FILE", help="Write a replay page.")] = None,
    player: Annotated[
        str | None, Option(metavar="NAME", help="List only this player's moves.")
    ] = None,
    format: Annotated[Literal["table", "json"], Option(help="How to print it.")] = "table",
    effort: Annotated[
        EffortName | None, Option(help="By default: any stored grades, or else standard.")
    ] = None,
    seed: Seed = 0,
    jobs: Jobs = None,
) -> None:
    """Go through one game's mistakes, grading it first if need be.

    Example: scopa-logs review spring-12 --html spring-12.html
    """
    from scopa_logs.cli.archives import open_games
    from scopa_logs.reports.reviews import show_review
    from scopa_logs.reports.terminal import Screen
    from scopa_logs.stats.review import Review
    from scopa_logs.store import connection, games, grades
    from scopa_logs.store.names import find_player
    from scopa_logs.support.files import write_text
    from scopa_logs.support.jsonout import as_json

    with open_games(source) as database:
        key = games.find_game(database, game) if game else games.only_game(database)
        replayed, events = games.fetch_one(database, key), games.stored_events(database, [key])
        player = player and find_player(database, player)
        graded = key in grades.graded_games(database, effort or "quick")
        decisions = grades.stored_decisions(database, key)
    if player and player not in replayed.players:
        raise ScopaError(f"{player} did not play in {replayed.id}")
    if not graded and any(played.state for played in replayed.rounds):
        from scopa_logs.analysis.grading import grade_on_threads

        warn_of_compiling()
        decisions = grade_on_threads(replayed, effort or "standard", seed, jobs).decisions
        try:
            if not source.from_:
                with connection.writing(source.db, patience=0) as database:
                    if games.stored_events(database, [key]) == events:
                        grades.save(database, {key: decisions}, effort or "standard", seed)
        except ScopaError as error:
            remark(f"note: these grades are not kept, since {error}")
    reviewed = Review(replayed, decisions)
    if html:
        from scopa_logs.reports.pages.game import game_page

        write_text(html, game_page(reviewed))
        remark(f"Wrote {html}")
    if format == "json":
        print(as_json(reviewed.as_json(), indent=1))
    elif not html:
        show_review(Screen(), reviewed, player)
