from typing import Annotated

from typer import Argument, Option

from scopa_logs.cli.options import (
    FilterOptions,
    Limit,
    OutputOptions,
    SourceOptions,
    with_option_groups,
)
from scopa_logs.cli.printing import remark
from scopa_logs.support.errors import ScopaError

_ROWS, _POSITIONS = 40, 10


@with_option_groups
def stats(
    source: SourceOptions,
    filtering: FilterOptions,
    out: OutputOptions,
    topic: Annotated[
        str, Argument(help="overview, scopa, primiera, points, mistakes, players or versus.")
    ] = "overview",
    names: Annotated[
        list[str] | None, Argument(metavar="[A B]", help="Two players, for versus.")
    ] = None,
    by: Annotated[
        str | None,
        Option(metavar="WHAT", help="player, opponent, seat, deal, month, event or rules."),
    ] = None,
    table: Annotated[
        str | None, Option(metavar="NAME", help="Only this table of the topic.")
    ] = None,
    list_: Annotated[bool, Option("--list", help="For mistakes: show the positions.")] = False,
    limit: Limit = None,
) -> None:
    """Answer a question about the stored games, with counts and 95% intervals.

    Example: scopa-logs stats scopa --by month --player Anna
    """
    from scopa_logs.cli.archives import export, open_games
    from scopa_logs.reports.games import show_positions
    from scopa_logs.reports.terminal import Screen
    from scopa_logs.stats import topics

    filters = topics.with_names(topic, filtering.filters(), names or [])
    questions = topics.tables_of(topic, by, table)
    if list_ and topic != "mistakes":
        raise ScopaError("--list goes with `stats mistakes`")
    if not out.to_screen and not (out.output and out.output.suffix.lower() == ".xlsx"):
        questions = dict(list(questions.items())[:1])
    with open_games(source) as database:
        filters = filters.checked(database)
        notes = topics.notes_on(database, topic, questions, filters, by)
        if list_:
            most = limit or (_POSITIONS if out.to_screen else None)
            frames = {"positions": topics.positions(database, filters, most)}
        else:
            answers = {
                name: topics.screenful(database, topic, question, filters, by, notes)
                if out.to_screen
                else topics.answer(database, topic, question, filters, by)
                for name, question in questions.items()
            }
            frames = {name: answer.frame[:limit] for name, answer in answers.items()}
    if not out.to_screen:
        export(out, frames)
    elif list_:
        show_positions(Screen(), frames["positions"], more=frames["positions"].height == most)
    else:
        Screen().answers(list(answers.values()), limit or _ROWS)
    for note in notes.for_screen if out.to_screen and not list_ else notes.always:
        remark(note)
