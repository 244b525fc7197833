from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from scopa_logs.cli.help import Command, Row
from scopa_logs.cli.options import (
    FilterOptions,
    LeagueOptions,
    Limit,
    OutputOptions,
    SourceOptions,
    with_option_groups,
)
from scopa_logs.cli.printing import remark
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr

if TYPE_CHECKING:
    from scopa_logs.stats.league_rules import LeagueRules
    from scopa_logs.stats.topics import Caveats, TopicRequest
    from scopa_logs.store.filters import Filters

_ROWS_ON_SCREEN = 40
_POSITIONS_ON_SCREEN = 10


class WithTopics(Command):
    def own_sections(self) -> dict[str, list[Row]]:
        topics = [
            ("overview", "How many games, players and rounds are stored?"),
            ("league", "Who leads the table, and who won the tournament?"),
            ("scopa", "Who makes and concedes scope, how often, and with which cards?"),
            ("primiera", "Who wins the primiera, and what wins or loses it?"),
            ("points", "Where do the points come from, and how much is luck?"),
            ("mistakes", "Who gives away scope and settebelli, and which habits cost most?"),
            ("players", "Who is strongest, by rating?"),
            ("versus", "How do two players or pairs fare against each other?"),
        ]
        return {"Topics": topics}


@with_option_groups
def stats(
    source: SourceOptions,
    filtering: FilterOptions,
    league: LeagueOptions,
    out: OutputOptions,
    topic: Annotated[str, Argument(help="One of the topics below.")] = "overview",
    names: Annotated[
        list[str] | None, Argument(metavar="A B", help="Two players or pairs, for versus.")
    ] = None,
    by: Annotated[
        str | None,
        Option(
            metavar="WHAT",
            help="Group by player, opponent, seat, deal, month, event, stage or rules.",
        ),
    ] = None,
    table: Annotated[
        str | None, Option(metavar="NAME", help="Only this table of the topic.")
    ] = None,
    list_: Annotated[bool, Option("--list", help="For mistakes: show the positions.")] = False,
    limit: Limit = None,
) -> None:
    """Ask about the league, scope, the primiera, points or mistakes.

    Rates and means come with their 95% intervals.

    Example: scopa-logs stats league --event Coppa
    """
    from scopa_logs.jobs.stats import is_of_league
    from scopa_logs.reports.words.notes import caveat_notes
    from scopa_logs.stats.topics import request_topic, with_names

    filters = with_names(topic, filtering.filters(), names or [])
    request = request_topic(topic, by, table, of_a_player=bool(filters.player))
    if list_ and topic != "mistakes":
        raise ScopaError(tr("--list goes with `stats mistakes`"))
    if list_ and (by or table):
        raise ScopaError(tr("--list shows positions, so it takes neither --by nor --table"))
    if is_of_league(request, has_league_options=league.are_typed):
        _give_league(source, request, filters, league.rules(), out, limit)
        return
    if list_:
        caveats = _list_positions(source, request, filters, out, limit)
    elif out.to_screen:
        caveats = _show_tables(source, request, filters, limit)
    else:
        caveats = _export_tables(source, request, filters, out, limit)
    for note in caveat_notes(caveats):
        remark(note)


def _give_league(
    source: SourceOptions,
    request: "TopicRequest",
    filters: "Filters",
    rules: "LeagueRules",
    out: OutputOptions,
    limit: int | None,
) -> None:
    from scopa_logs.cli.archives import export, open_games
    from scopa_logs.cli.outputs import writing_to
    from scopa_logs.jobs.stats import league_tables
    from scopa_logs.reports.files.exports import format_for
    from scopa_logs.reports.files.league import league_workbook
    from scopa_logs.reports.terminal.league import show_leagues
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.reports.words.league import league_notes
    from scopa_logs.reports.words.notes import filters_note, no_match_note, practice_note
    from scopa_logs.reports.words.tournament import champion_sentence

    with open_games(source) as database:
        tables = league_tables(database, request, filters, rules, limit)
    chosen = filters_note(tables.filters)
    if out.output and out.to_workbook and format_for(out.output, out.format) == "xlsx":
        with writing_to(out.output, source.guard()) as file:
            file.write(
                league_workbook(tables.frame, rules, request.by, chosen, tables.leagues.get(""))
            )
    elif not out.to_screen:
        export(out, {"league": tables.frame}, source.guard())
    elif tables.leagues:
        screen = Screen()
        show_leagues(screen, tables.leagues, request.by, limit, in_full=not filters.player)
        if chosen:
            screen.note(chosen)
    if not tables.leagues:
        remark(practice_note() if tables.has_only_practice else no_match_note())
    elif not out.to_screen and not request.by:
        league = tables.leagues[""]
        for note in filter(None, [champion_sentence(league), *league_notes(league)]):
            remark(note)


def _list_positions(
    source: SourceOptions,
    request: "TopicRequest",
    filters: "Filters",
    out: OutputOptions,
    limit: int | None,
) -> "Caveats":
    from scopa_logs.cli.archives import export, open_games
    from scopa_logs.jobs.stats import positions
    from scopa_logs.reports.terminal.reviews import show_positions
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.stats.listings import WORDING_COLUMNS, position_rows

    if limit is None and out.to_screen:
        limit = _POSITIONS_ON_SCREEN
    with open_games(source) as database:
        listed = positions(database, request, filters, limit, for_programs=not out.to_screen)
    if out.to_screen:
        rows = position_rows(listed.frame)
        show_positions(Screen(), rows, cut_short=len(rows) == limit)
    else:
        export(out, {"positions": listed.frame.drop(WORDING_COLUMNS)}, source.guard())
    return listed.caveats


def _show_tables(
    source: SourceOptions, request: "TopicRequest", filters: "Filters", limit: int | None
) -> "Caveats":
    from scopa_logs.cli.archives import open_games
    from scopa_logs.jobs.stats import abridged_tables
    from scopa_logs.reports.terminal.screen import Screen
    from scopa_logs.reports.terminal.tables import show_answers

    with open_games(source) as database:
        tables = abridged_tables(database, request, filters)
    show_answers(Screen(), list(tables.answers.values()), limit or _ROWS_ON_SCREEN)
    return tables.caveats


def _export_tables(
    source: SourceOptions,
    request: "TopicRequest",
    filters: "Filters",
    out: OutputOptions,
    limit: int | None,
) -> "Caveats":
    from scopa_logs.cli.archives import export, open_games
    from scopa_logs.jobs.stats import whole_tables

    if not out.to_workbook:
        request = request.first_table_only()
    with open_games(source) as database:
        tables = whole_tables(database, request, filters)
    export(
        out, {name: answer.frame[:limit] for name, answer in tables.answers.items()}, source.guard()
    )
    return tables.caveats
