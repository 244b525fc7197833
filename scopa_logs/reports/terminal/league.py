"""A league's table in the terminal, and for a tournament its ties and its groups."""

from collections.abc import Mapping, Sequence

from scopa_logs.reports.terminal.screen import Screen, text
from scopa_logs.reports.words.games import versus
from scopa_logs.reports.words.labels import key_words
from scopa_logs.reports.words.league import (
    figure_cells,
    figure_headings,
    league_notes,
    league_title,
    name_heading,
    rules_note,
)
from scopa_logs.reports.words.notes import first_rows_note
from scopa_logs.reports.words.tournament import (
    champion_sentence,
    champions_of_events,
    group_name,
    round_name,
    rounds_of,
    worded_tie,
)
from scopa_logs.stats.league import League
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.standings import Entry
from scopa_logs.stats.tournament import Tournament
from scopa_logs.support.messages import tr

# Of `figure_cells`: the drawn games, and the points for and against. How far a side went takes
# their room.
_LEFT_OUT_OF_PLACINGS = (2, 4, 5)


def show_leagues(
    screen: Screen,
    leagues: Mapping[str, League],
    by: str | None,
    limit: int | None,
    in_full: bool = True,
) -> None:
    """`leagues` has at least one table. `in_full` adds a tournament's ties and groups."""
    for index, (group, league) in enumerate(leagues.items()):
        if index > 0:
            screen.show()
        name = key_words(by, group) if by else None
        screen.heading(league_title(league.rules, name, bool(league.by_reach)))
        if champion := champion_sentence(league):
            screen.show(champion)
        _show_entries(screen, league.entries, league.rules, limit, league.by_reach)
        for note in league_notes(league):
            screen.note(note)
        for sentence in champions_of_events(league):
            screen.show(sentence)
        if league.tournament and in_full:
            _show_tournament(screen, league.tournament, league.rules, limit)
    if any(league.has_league_points for league in leagues.values()):
        screen.note(rules_note(league.rules))


def _show_tournament(
    screen: Screen, tournament: Tournament, rules: LeagueRules, limit: int | None
) -> None:
    for places, ties in rounds_of(tournament):
        screen.show()
        screen.heading(round_name(places))
        for tie in map(worded_tie, ties):
            sides = versus([" & ".join(side.members) for side in tie.sides])
            screen.show(f"{sides}  {', '.join(filter(None, [tie.score, tie.remark]))}", indent=2)
    for group in tournament.groups:
        screen.show()
        screen.heading(group_name(group))
        _show_entries(screen, group.entries, rules, limit)


def _show_entries(
    screen: Screen,
    entries: Sequence[Entry],
    rules: LeagueRules,
    limit: int | None,
    by_reach: Tournament | None = None,
) -> None:
    if not entries:
        screen.show(tr("There is nobody to rank."))
        return

    def with_room(cells: Sequence[str]) -> list[str]:
        left_out = _LEFT_OUT_OF_PLACINGS if by_reach else ()
        return [cell for index, cell in enumerate(cells) if index not in left_out]

    shown = entries[:limit]
    rows = []
    for entry in shown:
        *figures, last = with_room(figure_cells(entry, by_reach))
        rows.append([*map(text, (str(entry.position), entry.name, *figures)), text(last, "bold")])
    figures = with_room([heading.short for heading in figure_headings(by_reach)])
    headings = ["", name_heading(rules), *figures]
    numbers = range(2, len(headings) - 1 if by_reach else len(headings))
    screen.table(headings, rows, right=[0, *numbers])
    if len(shown) < len(entries):
        screen.note(first_rows_note(len(shown), len(entries)))
