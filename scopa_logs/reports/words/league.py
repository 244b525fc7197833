"""The league table in words."""

from typing import NamedTuple

from scopa_logs.reports.words.games import versus
from scopa_logs.reports.words.headings import table_title
from scopa_logs.reports.words.notes import pooled_note
from scopa_logs.reports.words.tournament import reach_text
from scopa_logs.stats.league import League, LeaguePlace
from scopa_logs.stats.league_rules import LeagueRules, TieBreak
from scopa_logs.stats.questions import LEAGUE
from scopa_logs.stats.standings import Entry, side_name
from scopa_logs.stats.tournament import Tournament
from scopa_logs.support.localized import number
from scopa_logs.support.messages import short_list, tr, tr_as, tr_noop, tr_plural

_BY_TIE_BREAK = {
    TieBreak.HEAD_TO_HEAD: tr_noop("by the games among those who are level"),
    TieBreak.DIFFERENCE: tr_noop("by the difference"),
    TieBreak.FOR: tr_noop("by the points for"),
    TieBreak.WINS: tr_noop("by the games won"),
}


class LeagueHeading(NamedTuple):
    # For a workbook, a screen and a phone.
    full: str
    short: str
    initial: str


def figure_headings(by_reach: Tournament | None = None) -> list[LeagueHeading]:
    """Over the cells of `figure_cells`."""
    last = LeagueHeading(
        tr("League points"), tr_as("league", "points"), tr_as("league: points", "Pts")
    )
    if by_reach:
        last = LeagueHeading(tr("Reached"), tr("reached"), "")
    return [
        LeagueHeading(
            tr_as("league", "Games"), tr_as("league", "games"), tr_as("league: games", "G")
        ),
        LeagueHeading(tr_as("league", "Won"), tr_as("league", "won"), tr_as("league: won", "W")),
        LeagueHeading(
            tr_as("league", "Drawn"), tr_as("league", "drawn"), tr_as("league: drawn", "D")
        ),
        LeagueHeading(tr_as("league", "Lost"), tr_as("league", "lost"), tr_as("league: lost", "L")),
        LeagueHeading(tr("Points for"), tr_as("league", "for"), tr_as("league: for", "F")),
        LeagueHeading(
            tr("Points against"), tr_as("league", "against"), tr_as("league: against", "A")
        ),
        LeagueHeading(tr("Difference"), tr_as("league", "diff."), "+/−"),
        last,
    ]


def figure_cells(entry: Entry, by_reach: Tournament | None = None) -> list[str]:
    """The last is what the table is ranked by: league points, or how far in a tournament."""
    counts = [entry.games, entry.won, entry.drawn, entry.lost]
    return [
        *map(str, [*counts, entry.points_for, entry.points_against]),
        f"{entry.difference:+}" if entry.difference else "0",
        reach_text(by_reach.reach[entry.team]) if by_reach else _points_text(entry.league_points),
    ]


def _points_text(points: float) -> str:
    return number(points, ".12g")


def name_heading(rules: LeagueRules) -> str:
    return tr("pair") if rules.pairs else tr("player")


def league_title(rules: LeagueRules, group: str | None = None, is_by_reach: bool = False) -> str:
    title = tr("League table of pairs") if rules.pairs else table_title(LEAGUE)
    if is_by_reach:
        title = tr("Placings of pairs") if rules.pairs else tr("Placings")
    return f"{title}: {group}" if group else title


def place_sentence(place: LeaguePlace) -> str:
    if not place.entries:
        return tr("{player} has no position in the league table yet.", player=place.player)
    best = place.entries[0]
    return tr(
        "League position of {side}: {position:,} of {ranked:,}.",
        side=best.name,
        position=best.position,
        ranked=place.ranked,
    )


def rules_note(rules: LeagueRules) -> str:
    *earlier, last = (tr(_BY_TIE_BREAK[tie_break]) for tie_break in rules.tie_breaks)
    if earlier:
        ties = tr("Ties go {first}, and then {last}.", first=", ".join(earlier), last=last)
    else:
        ties = tr("Ties go {only}.", only=last)
    return f"{_points_note(rules)} {ties}"


def _points_note(rules: LeagueRules) -> str:
    return tr(
        "Points: {win} for a win, {draw} for a draw, {loss} for a loss.",
        win=_points_text(rules.points.win),
        draw=_points_text(rules.points.draw),
        loss=_points_text(rules.points.loss),
    )


def league_notes(league: League) -> list[str]:
    """What the table leaves out, or counts in a way of its own."""
    notes = []
    if league.by_reach:
        notes.append(_reach_note(league.by_reach))
        notes += _strays_note(league.by_reach)
    elif league.tournament and league.tournament.finals:
        notes.append(
            tr(
                "This is a league table, since {count} matches are called the final. Give each "
                "tournament its own event, and write which is for third place.",
                count=league.tournament.finals,
            )
        )
    if league.unranked:
        notes.append(_unranked_note(league))
    games = league.games
    if games.unfinished:
        notes.append(
            tr_plural(
                "{count:,} unfinished game does not count.",
                "{count:,} unfinished games do not count.",
                games.unfinished,
            )
        )
    if games.without_pairs:
        notes.append(
            tr_plural(
                "{count:,} game was not between pairs, and does not count.",
                "{count:,} games were not between pairs, and do not count.",
                games.without_pairs,
            )
        )
    if games.without_score:
        notes.append(
            tr_plural(
                "{count:,} game has no score, and adds no points for or against.",
                "{count:,} games have no score, and add no points for or against.",
                games.without_score,
            )
        )
    if games.of_many_sides:
        notes.append(tr("With more than two sides, the points against are the best rival's."))
    if games.lowest_wins:
        notes.append(tr("Where the lowest total wins, points for and against change places."))
    if len(games.variants) > 1:
        notes.append(pooled_note(sorted(games.variants)))
    return notes


def _reach_note(tournament: Tournament) -> str:
    note = tr("Ranked by how far each side went.")
    if tournament.groups:
        return f"{note} {tr('Those who went out in a group go by their position in it.')}"
    if not any(meeting.stage for tie in tournament.ties for meeting in tie.meetings):
        return f"{note} {tr('It is taken for a knock-out, since nobody played after losing.')}"
    return note


def _strays_note(tournament: Tournament) -> list[str]:
    matches = [versus(list(map(side_name, tie.teams))) for tie in tournament.strays]
    if not matches:
        return []
    return [
        tr(
            "These matches fit no round of the knock-out, and change no position: {matches}.",
            matches=short_list(matches),
        )
    ]


def _unranked_note(league: League) -> str:
    if league.rules.pairs:
        return tr_plural(
            "{count:,} pair with fewer than {games:,} games is left out.",
            "{count:,} pairs with fewer than {games:,} games are left out.",
            league.unranked,
            games=league.rules.min_games,
        )
    return tr_plural(
        "{count:,} player with fewer than {games:,} games is left out.",
        "{count:,} players with fewer than {games:,} games are left out.",
        league.unranked,
        games=league.rules.min_games,
    )
