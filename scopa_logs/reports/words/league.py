"""The league table in words."""

from typing import NamedTuple

from scopa_logs.reports.words.headings import table_title
from scopa_logs.reports.words.notes import pooled_note
from scopa_logs.stats.league import Entry, League, LeaguePlace
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.questions import LEAGUE
from scopa_logs.support.localized import number
from scopa_logs.support.messages import tr, tr_as, tr_plural


class LeagueHeading(NamedTuple):
    # For a workbook, a screen and a phone.
    full: str
    short: str
    initial: str


def figure_headings() -> list[LeagueHeading]:
    """Over the cells of `figure_cells`."""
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
        LeagueHeading(
            tr("League points"), tr_as("league", "points"), tr_as("league: points", "Pts")
        ),
    ]


def figure_cells(entry: Entry) -> list[str]:
    counts = [entry.games, entry.won, entry.drawn, entry.lost]
    return [
        *map(str, [*counts, entry.points_for, entry.points_against]),
        f"{entry.difference:+}" if entry.difference else "0",
        _points_text(entry.league_points),
    ]


def _points_text(points: float) -> str:
    return number(points, ".12g")


def name_heading(rules: LeagueRules) -> str:
    return tr("pair") if rules.pairs else tr("player")


def league_title(rules: LeagueRules, group: str | None = None) -> str:
    title = tr("League table of pairs") if rules.pairs else table_title(LEAGUE)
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
    return tr(
        "Points: {win} for a win, {draw} for a draw, {loss} for a loss. "
        "Ties go by the difference, and then by the points for.",
        win=_points_text(rules.points.win),
        draw=_points_text(rules.points.draw),
        loss=_points_text(rules.points.loss),
    )


def league_notes(league: League) -> list[str]:
    """What the table leaves out, or counts in a way of its own."""
    notes = []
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
