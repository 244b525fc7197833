"""A knock-out: its ties, the round of each, and who won them.

A *tie* is all the games that the same sides played in one round. A round is known by the places
that it plays for. Where no stage names it, it follows from the named rounds before it, or else it
is counted back from the final, provided that nobody plays after losing.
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
            return self.places.halfway if team == self.winner else self.places.worst
        # A final may be of three or four sides at one table.
        place = self.places.best - 1
        for level in self.result:
            place += len(level)
            if team in level:
                break
        return place


def ties_of(meetings: Iterable[Meeting]) -> list[Tie]:
    """In order of play. A game without a stage, or a `Bella`, adds to its sides' last tie."""
    ties: dict[object, Tie] = {}
    latest: dict[frozenset[Team], Tie] = {}
    for meeting in meetings:
        stage, sides = read_stage(meeting.stage), frozenset((meeting.team, *meeting.rivals))
        if sides not in latest or not (stage == NO_STAGE or stage.is_only_a_leg):
            latest[sides] = ties.setdefault((stage.places, sides), Tie(places=stage.places))
        latest[sides].meetings.append(meeting)
    return list(ties.values())


def settle(ties: Sequence[Tie], rules: LeagueRules) -> None:
    """Give each tie its result, by the games won and by who played on."""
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
    played_on = any(_follows(later, tie) for later in its_ties)
    # In a named round the next one is the proof, as after a retirement that was not written down.
    first_merits = (played_on, won) if tie.places else (won, played_on)
    last = tie.scores(team)[-1]
    gave_up = last.conceded and not last.won
    points_for = sum(meeting.points_for for meeting in tie.meetings_of(team))
    points_against = sum(meeting.points_against for meeting in tie.meetings_of(team))
    figures = {TieBreak.DIFFERENCE: points_for - points_against, TieBreak.FOR: points_for}
    return (*first_merits, not gave_up, *(figures.get(one, 0) for one in rules.tie_breaks))


def _follows(later: Tie, tie: Tie) -> bool:
    """Whether it is a tie that the winner of the other would go on to."""
    if later.places is None:
        return tie.places is None and later.first_played > tie.last_played
    if tie.places is None:
        return True
    return later.places.best == tie.places.best and later.places.worst < tie.places.worst


def place_later_ties(ties: Sequence[Tie]) -> list[Tie]:
    """Place each unnamed tie that follows named ones of its sides. Returns those that fit none.

    Two winners of a round meet in the next, and two losers of semi-finals for the lower places.
    """
    latest: dict[Team, Tie] = {}
    strays = []
    for tie in ties:
        before = [latest[team] for team in tie.teams if team in latest]
        if tie.places is None and len(before) == len(tie.teams):
            tie.places = _places_after(before, tie.teams)
            if tie.places is None:
                strays.append(tie)
        if tie.places:
            latest |= dict.fromkeys(tie.teams, tie)
    return strays


def _places_after(before: Sequence[Tie], teams: Sequence[Team]) -> Places | None:
    places, *others = {tie.places for tie in before}
    won = [tie.winner == team for tie, team in zip(before, teams, strict=True)]
    if others or places is None or places.sides <= 2 or len(set(before)) < 2:
        return None
    if all(won):
        return Places(places.best, places.halfway)
    if not any(won) and places.sides == 4:
        return Places(places.halfway + 1, places.worst)
    return None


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
