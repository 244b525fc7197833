"""A knock-out: its ties, the round of each, and who won them.

A *tie* is all the games that the same sides played in one round. A round is known by the places
that it plays for. Where no stage names it, it is counted back from the final, provided that nobody
plays after losing.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from scopa_logs.notation.stages import FINAL, NO_STAGE, Places, Stage, read_stage
from scopa_logs.stats.league_rules import LeagueRules, TieBreak
from scopa_logs.stats.standings import Meeting, Score, Team

# With more rounds than this it is no cup, but an evening on which the winner stays at the table.
_MOST_ROUNDS = 10


@dataclass(eq=False)
class Tie:
    # Each side's own view of it.
    meetings: list[Meeting] = field(default_factory=list)
    # None until its round is known.
    places: Places | None = None
    # Its sides from the winner down, and those together that are level.
    result: list[list[Team]] = field(default_factory=list)
    # Whether the games won left it level, and a tie-break decided.
    is_by_tie_break: bool = False

    @cached_property
    def teams(self) -> list[Team]:
        return sorted({meeting.team for meeting in self.meetings})

    @cached_property
    def first_played(self) -> int:
        return min(meeting.first_played for meeting in self.meetings)

    @cached_property
    def last_played(self) -> int:
        return max(meeting.last_played for meeting in self.meetings)

    @property
    def winner(self) -> Team | None:
        return self.result[0][0] if len(self.result[0]) == 1 else None

    def meetings_of(self, team: Team) -> list[Meeting]:
        return [meeting for meeting in self.meetings if meeting.team == team]

    def games_won(self, team: Team) -> int:
        return sum(meeting.won for meeting in self.meetings_of(team))

    def scores(self, team: Team) -> list[Score]:
        return sorted(score for meeting in self.meetings_of(team) for score in meeting.scores)

    def worst_place(self, team: Team) -> int:
        """Where the side ends at worst, by this tie alone."""
        assert self.places
        if self.places.sides > 2:
            halfway = self.places.best + self.places.sides // 2 - 1
            return halfway if team == self.winner else self.places.worst
        # A final may be of three or four sides at one table.
        place = self.places.best - 1
        for level in self.result:
            place += len(level)
            if team in level:
                break
        return place


def ties_of(meetings: Iterable[Meeting]) -> list[Tie]:
    """In order of play. The legs and the matchdays of one round are one tie."""
    ties: dict[object, Tie] = {}
    for meeting in meetings:
        places = read_stage(meeting.stage).places
        sides = frozenset((meeting.team, *meeting.rivals))
        ties.setdefault((places, sides), Tie(places=places)).meetings.append(meeting)
    return sorted(ties.values(), key=lambda tie: tie.first_played)


def settle(ties: Sequence[Tie], rules: LeagueRules) -> None:
    """Give each tie its result. Of sides that won as many games, the one that played on won."""
    by_team: defaultdict[Team, list[Tie]] = defaultdict(list)
    for tie in ties:
        for team in tie.teams:
            by_team[team].append(tie)
    for tie in ties:
        merits = {team: _merit(tie, team, by_team[team], rules) for team in tie.teams}
        best_first = sorted(set(merits.values()), reverse=True)
        tie.result = [[team for team in tie.teams if merits[team] == one] for one in best_first]
        on_games = [merit[:3] for merit in merits.values()]
        tie.is_by_tie_break = tie.winner is not None and on_games.count(best_first[0][:3]) > 1


def _merit(tie: Tie, team: Team, its_ties: Sequence[Tie], rules: LeagueRules) -> tuple[int, ...]:
    won = tie.games_won(team)
    is_level = sum(tie.games_won(one) == won for one in tie.teams) > 1
    played_on = is_level and any(_follows(later, tie) for later in its_ties)
    last = tie.scores(team)[-1]
    gave_up = last.conceded and not last.won
    points_for = sum(meeting.points_for for meeting in tie.meetings_of(team))
    points_against = sum(meeting.points_against for meeting in tie.meetings_of(team))
    figures = {TieBreak.DIFFERENCE: points_for - points_against, TieBreak.FOR: points_for}
    return (won, played_on, not gave_up, *(figures.get(one, 0) for one in rules.tie_breaks))


def _follows(later: Tie, tie: Tie) -> bool:
    """Whether it is a tie that the winner of the other would go on to."""
    if later.places is None:
        return tie.places is None and later.first_played > tie.last_played
    if tie.places is None:
        return True
    return later.places.best == tie.places.best and later.places.worst < tie.places.worst


def is_elimination(ties: Sequence[Tie]) -> bool:
    """Whether nobody plays after losing. The ties are in order of play, and settled."""
    latest: dict[str, Tie] = {}
    for tie in ties:
        if len(tie.teams) != 2:
            return False
        for team in tie.teams:
            for player in team:
                earlier = latest.get(player)
                if earlier and (earlier.winner != team or earlier.last_played > tie.first_played):
                    return False
                latest[player] = tie
    return True


def find_rounds(unnamed: Sequence[Tie], named: Sequence[Tie]) -> bool:
    """Give the ties of an elimination their places, counting back from the `named` ties.

    Without named ones, they must lead to one final. Says whether they could be placed.
    """
    # By side: how many sides had the earliest round that it is known to have played in.
    next_round: dict[Team, int] = {}
    for tie in named:
        assert tie.places
        for team in tie.teams if tie.places.best == 1 else ():
            next_round[team] = max(next_round.get(team, 0), tie.places.worst)
    # For a winner that has yet to play on.
    widest = max(next_round.values(), default=None)
    sides: dict[Tie, int] = {}
    for tie in reversed(unnamed):
        following = next_round.get(tie.winner or (), widest)
        if following is None and sides:
            return False
        sides[tie] = FINAL.worst if following is None else 2 * following
        next_round |= dict.fromkeys(tie.teams, sides[tie])
    sides = _by_stage(unnamed, FINAL.worst if widest is None else 2 * widest) or sides
    if max(sides.values(), default=0) > 2**_MOST_ROUNDS:
        return False
    for tie, count in sides.items():
        tie.places = Places(1, count)
    return True


def _by_stage(ties: Sequence[Tie], sides_in_last: int) -> dict[Tie, int]:
    """If each stage is one round, as `Turno 1` is, those tell. A later bye then cannot mislead."""
    rounds: defaultdict[Stage, list[Tie]] = defaultdict(list)
    for tie in ties:
        rounds[read_stage(tie.meetings[0].stage)._replace(leg=None)].append(tie)
    for stage, own in rounds.items():
        teams = [team for tie in own for team in tie.teams]
        if stage == NO_STAGE or len(set(teams)) < len(teams):
            return {}
    last_first = list(rounds.values())[::-1]
    return {tie: sides_in_last * 2**back for back, own in enumerate(last_first) for tie in own}
