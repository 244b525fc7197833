"""A tournament in words: its champion, its rounds and their ties."""

from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from scopa_logs.notation.stages import FINAL, Places
from scopa_logs.stats.knockout import Tie
from scopa_logs.stats.league import League
from scopa_logs.stats.standings import Score, Team, in_alphabetical_order, side_name
from scopa_logs.stats.tournament import Group, Reach, Tournament
from scopa_logs.support.messages import tr, tr_as, tr_noop
from scopa_logs.support.text import format_score

# By how many sides they have.
_ROUND_NAMES = {
    2: tr_noop("Final"),
    4: tr_noop("Semi-finals"),
    8: tr_noop("Quarter-finals"),
    16: tr_noop("Round of 16"),
    32: tr_noop("Round of 32"),
}
_CHAMPIONS_LISTED = 10


class TieSide(NamedTuple):
    members: list[str]
    has_won: bool
    # In each game. A game that has only a winner has a letter.
    points: list[str]


class WordedTie(NamedTuple):
    # The winner first.
    sides: list[TieSide]
    # What its scores do not tell.
    remark: str

    @property
    def score(self) -> str:
        """As in `11-2 9-11 11-10`."""
        games = zip(*(side.points for side in self.sides), strict=True)
        return " ".join(format_score(points) for points in games)


def round_name(places: Places) -> str:
    if places.best == 1 and places.worst in _ROUND_NAMES:
        return tr(_ROUND_NAMES[places.worst])
    if places.best == 1:
        return tr("Round of {sides}", sides=places.worst)
    return tr("Places {best}-{worst}", best=places.best, worst=places.worst)


def group_name(group: Group | Reach) -> str:
    name = group.name if isinstance(group, Group) else group.group
    return name or tr("First stage")


def reach_text(reach: Reach) -> str:
    if reach.places == FINAL and reach.has_won:
        return tr("Champion")
    return round_name(reach.places) if reach.places else group_name(reach)


def rounds_of(tournament: Tournament) -> list[tuple[Places, list[Tie]]]:
    """The rounds that lead to the final, and then those for lower places."""

    def order(tie: Tie) -> tuple[int, int]:
        assert tie.places
        return (tie.places.best, -tie.places.worst)

    by_round = groupby(sorted(tournament.ties, key=order), key=lambda tie: tie.places)
    return [(places, list(ties)) for places, ties in by_round if places]


def worded_tie(tie: Tie) -> WordedTie:
    teams = [team for level in tie.result for team in level]
    sides = [
        TieSide(
            in_alphabetical_order(team), team == tie.winner, list(map(_points, tie.scores(team)))
        )
        for team in teams
    ]
    return WordedTie(sides, _remark(tie, teams[0]))


def _points(score: Score) -> str:
    if score.points is not None:
        return str(score.points)
    return tr_as("league: won", "W") if score.won else tr_as("league: lost", "L")


def _remark(tie: Tie, first: Team) -> str:
    last = tie.scores(first)[-1]
    if tie.winner is None:
        return tr("level")
    if last.walkover:
        return tr("walkover")
    if last.conceded:
        return tr("conceded")
    return tr("on points") if tie.is_by_tie_break else ""


def champion_sentence(league: League) -> str | None:
    """For the table of one event."""
    tournament = league.by_reach
    if tournament is None:
        return None
    final = tournament.final
    if tournament.champion is None:
        return tr("The final is level.") if final else tr("There is no champion yet.")
    champion = side_name(tournament.champion)
    if final and final.is_by_tie_break:
        return tr("Champion: {side}, on points, since the final's games are level.", side=champion)
    return tr("Champion: {side}.", side=champion)


def champions_of_events(league: League) -> Iterator[str]:
    """For a table of several events: the latest that have one."""
    if league.tournament:
        return
    for event, team in list(league.champions.items())[-_CHAMPIONS_LISTED:]:
        if event:
            yield tr("Champion of {event}: {side}.", event=event, side=side_name(team))
