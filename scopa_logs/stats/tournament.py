"""One event as a tournament: its groups, its knock-out, and how far each side went."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.notation.stages import FINAL, Places, read_stage
from scopa_logs.stats.knockout import (
    Tie,
    find_rounds,
    is_elimination,
    place_later_ties,
    settle,
    ties_of,
)
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.standings import Entry, Meeting, Standings, Team, entrants, ranked
from scopa_logs.support.text import unaccented

# Two sides that meet are a match, and no cup.
_FEWEST_TIES_WITHOUT_NAMES = 2


class Group(NamedTuple):
    # Empty for the games before a knock-out that name no group.
    name: str
    entries: list[Entry]
    is_final: bool


class Reach(NamedTuple):
    """How far a player or a pair went: to a tie, or else to a group."""

    # Less is further.
    order: tuple[int, ...]
    places: Places | None = None
    has_won: bool = False
    group: str = ""


@dataclass
class Tournament:
    groups: list[Group]
    # In order of play, each with its places and its result.
    ties: list[Tie] = field(default_factory=list)
    # Those of sides that had played a round, which fit no later one, as in a consolation bracket.
    strays: list[Tie] = field(default_factory=list)
    # More than one, and the event cannot be ranked by its final.
    finals: int = 0
    # Of each player or pair. Empty unless the event is ranked by it.
    reach: dict[Team, Reach] = field(default_factory=dict)
    champion: Team | None = None

    @property
    def final(self) -> Tie | None:
        return next((tie for tie in self.ties if tie.places == FINAL), None)

    def ranked(self, entries: Sequence[Entry]) -> list[Entry]:
        """Those who went equally far share a position."""
        orders = sorted({reach.order for reach in self.reach.values()})
        merit = {order: -index for index, order in enumerate(orders)}
        return ranked(entries, [lambda level: [merit[self.reach[one.team].order] for one in level]])


def tournament_of(
    meetings: Sequence[Meeting], rules: LeagueRules, is_whole: bool
) -> Tournament | None:
    """Of one event, or of the games that name none. None for a plain league.

    Only if these are the `whole` event's games can their results alone show a knock-out.
    """
    if not (meetings[0].event or any(meeting.stage for meeting in meetings)):
        return None
    in_groups = [meeting for meeting in meetings if _is_of_a_group(meeting)]
    ties = ties_of(meeting for meeting in meetings if not _is_of_a_group(meeting))
    finals = [tie for tie in ties if tie.places == FINAL]
    if len(finals) > 1:
        # `Finale` may head all the last rounds, and then their results tell them apart.
        for tie in finals:
            tie.places = None
    strays = []
    if any(tie.places for tie in ties):
        settle(ties, rules)
        strays = place_later_ties(ties)
        ties = [tie for tie in ties if tie not in strays]
    named = [tie for tie in ties if tie.places]
    unnamed = [tie for tie in ties if not tie.places]
    may_be_rounds = _may_be_rounds(unnamed) and (
        bool(named) or (is_whole and len(unnamed) >= _FEWEST_TIES_WITHOUT_NAMES)
    )
    settle(ties if may_be_rounds else named, rules)
    if may_be_rounds and is_elimination(unnamed) and find_rounds(unnamed, named):
        tournament = Tournament(_groups(in_groups, rules), ties)
    elif len(finals) > 1:
        return Tournament(_groups(in_groups, rules), finals=len(finals))
    else:
        before = [meeting for tie in unnamed for meeting in tie.meetings] if named else []
        tournament = Tournament(_groups([*before, *in_groups], rules), named)

    tournament.strays = strays
    if tournament.ties or any(group.is_final for group in tournament.groups):
        _find_reach(tournament, meetings, rules)
    return tournament if tournament.reach or len(tournament.groups) > 1 else None


def _may_be_rounds(ties: Sequence[Tie]) -> bool:
    """Each tie of a knock-out puts a side out, and a matchday is a league's."""
    teams = {team for tie in ties for team in tie.teams}
    has_matchdays = any(read_stage(tie.meetings[0].stage).is_matchday for tie in ties)
    return len(ties) <= len(teams) and not has_matchdays


def _is_of_a_group(meeting: Meeting) -> bool:
    stage = read_stage(meeting.stage)
    return stage.group is not None and stage.places is None


def _groups(meetings: Sequence[Meeting], rules: LeagueRules) -> list[Group]:
    """In the order in which they began."""
    by_table: defaultdict[str, list[Meeting]] = defaultdict(list)
    for meeting in sorted(meetings, key=lambda meeting: meeting.first_played):
        name = read_stage(meeting.stage).table if _is_of_a_group(meeting) else ""
        by_table[unaccented(name)].append(meeting)
    groups = []
    for key, own in by_table.items():
        stage = read_stage(own[0].stage)
        entries = Standings(own, rules).ranked()
        groups.append(Group(stage.table if key else "", entries, stage.is_final_group))
    return sorted(groups, key=lambda group: group.is_final)


def _find_reach(tournament: Tournament, meetings: Sequence[Meeting], rules: LeagueRules) -> None:
    """A side's narrowest tie tells how far it went, or else its position in its last group."""
    reach = tournament.reach
    for entrant in {one for meeting in meetings for one in entrants(meeting.team, rules)}:
        # For one whose only games, such as friendlies, are of no group and no round.
        reach[entrant] = Reach(order=(2,))
    groups_played: defaultdict[Team, int] = defaultdict(int)
    for group in tournament.groups:
        for entry in group.entries:
            groups_played[entry.team] += bool(group.name)
            order = (1, not group.is_final, -groups_played[entry.team], entry.position)
            reach[entry.team] = Reach(order, group=group.name)
    for tie in sorted(tournament.ties, key=_narrowest_last):
        for team in tie.teams:
            for entrant in entrants(team, rules):
                reach[entrant] = Reach((0, tie.worst_place(team)), tie.places, team == tie.winner)
    if final := tournament.final:
        tournament.champion = final.winner
    elif not tournament.ties:
        tournament.champion = _winner_of_final_group(meetings, rules)


def _narrowest_last(tie: Tie) -> tuple[int, int]:
    assert tie.places
    return (-tie.places.sides, -tie.places.best)


def _winner_of_final_group(meetings: Sequence[Meeting], rules: LeagueRules) -> Team | None:
    """None until all its sides have met, and if the first place is shared."""
    own = [meeting for meeting in meetings if read_stage(meeting.stage).is_final_group]
    teams = {meeting.team for meeting in own}
    met = {(meeting.team, rival) for meeting in own for rival in meeting.rivals}
    of_sides = rules._replace(pairs=all(len(team) > 1 for team in teams))
    first = [entry for entry in Standings(own, of_sides).ranked() if entry.position == 1]
    is_over = len(met) == len(teams) * (len(teams) - 1)
    return first[0].team if is_over and len(first) == 1 else None
