"""Which tables a `stats` topic asks for, and what a reader has to know of the games behind them.

>>> list(request_topic("points").questions)
['sources', 'dealer', 'luck']
>>> list(request_topic("scopa", by="deal").questions)
['deals']
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from scopa_logs.stats import selection
from scopa_logs.stats.questions import TOPICS, Question
from scopa_logs.stats.selection import GradingProgress, Scoresheets, Variant
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.store.names import Names, all_players, find_player
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, suggestion, tr
from scopa_logs.support.text import fold, quoted

# The likeliest first, since the later ones can also stand within a name.
_JOINERS = tuple(map(re.compile, ("[&/+]", r"\s(?:e|ed|and|[-–])\s", ",", "-")))
# These count games and players, where a difference in the rules misleads nobody.
_TOPICS_WITHOUT_ROUND_RATES = ("players", "overview")


@dataclass(frozen=True)
class TopicRequest:
    topic: str
    # By the name that `--table` takes.
    questions: dict[str, Question]
    by: str | None

    @property
    def first_question(self) -> Question:
        return next(iter(self.questions.values()))

    def first_table_only(self) -> "TopicRequest":
        name = next(iter(self.questions))
        return replace(self, questions={name: self.questions[name]})


def request_topic(
    topic: str, by: str | None = None, table: str | None = None, of_a_player: bool = False
) -> TopicRequest:
    """All the topic's tables, or the one named, or the first that can be grouped `by` that."""
    if topic not in TOPICS:
        advice = suggestion(topic, TOPICS)
        raise ScopaError(tr("unknown topic {topic}; {advice}", topic=quoted(topic), advice=advice))
    questions = TOPICS[topic]
    if table is not None:
        if table not in questions:
            raise ScopaError(
                tr(
                    "{topic} has no table {table}; {advice}",
                    topic=topic,
                    table=quoted(table),
                    advice=suggestion(table, questions),
                )
            )
        questions = {table: questions[table]}
    elif not of_a_player:
        questions = {name: one for name, one in questions.items() if not one.is_of_a_player}
    if by is None:
        return TopicRequest(topic, questions, by)

    groupings: list[str] = []
    for name, question in questions.items():
        if by in question.groupings:
            return TopicRequest(topic, {name: question}, by)
        groupings += [grouping for grouping in question.groupings if grouping not in groupings]
    raise ScopaError(
        tr(
            "{table} can be grouped by {groupings}, not {by}",
            table=table or topic,
            groupings=or_list(groupings),
            by=quoted(by),
        )
    )


def with_names(topic: str, filters: Filters, names: Sequence[str]) -> Filters:
    """The filters, with the two players or pairs that `versus` takes."""
    if topic != "versus":
        if names:
            raise ScopaError(
                tr(
                    "only versus takes names, such as {name}: for one player, use --player, "
                    "and put any name with spaces in quotes",
                    name=quoted(names[0]),
                )
            )
        return filters
    if len(names) != 2 or fold(names[0]) == fold(names[1]):
        raise ScopaError(
            tr(
                "versus needs two different players or pairs, as in `stats versus Anna Bruno` "
                'or `stats versus "Anna & Carla" "Bruno & Dario"`'
            )
        )
    player, opponent = names
    for name, in_filters in ((player, filters.player), (opponent, filters.opponent)):
        if in_filters is not None and fold(in_filters) != fold(name):
            raise ScopaError(tr("versus names both players: leave out --player and --opponent"))
    return replace(filters, player=player, opponent=opponent)


def with_sides(database: Database, filters: Filters) -> Filters:
    """The filters, in which a `player` or an `opponent` that names a team is parted into names."""
    assert filters.player and filters.opponent
    first, second = _side(database, filters.player), _side(database, filters.opponent)
    everyone = [*first, *second]
    for name in everyone:
        if everyone.count(name) > 1:
            raise ScopaError(tr("versus names {player} twice", player=quoted(name)))
    return replace(
        filters,
        player=first[0],
        team=_team(first),
        opponent=second[0],
        rival_team=_team(second),
    )


def swapped(filters: Filters) -> Filters:
    """The same games, seen from the other side."""
    return replace(
        filters,
        player=filters.opponent,
        team=filters.rival_team,
        opponent=filters.player,
        rival_team=filters.team,
    )


def _side(database: Database, written: str) -> list[str]:
    """A player whose own name has a joiner in it is that player, and no pair."""
    if Names.read(database).known_as(written) not in all_players(database):
        for joiner in _JOINERS:
            names = [name.strip() for name in joiner.split(written)]
            if len(names) in (2, 3) and all(names):
                return [find_player(database, name) for name in names]
    return [find_player(database, written)]


def _team(side: Sequence[str]) -> tuple[str, ...] | None:
    return tuple(side) if len(side) > 1 else None


@dataclass(frozen=True)
class Caveats:
    # The kinds of game among the chosen ones, the most played first. Empty if no game matches.
    variants: list[Variant]
    # Those whose figures mix several sets of rules.
    with_mixed_rules: list[Variant] = field(default_factory=list)
    # None where no table depends on grades.
    grading: GradingProgress | None = None
    # None where no table counts rounds.
    scoresheets: Scoresheets | None = None
    # Whether a table tells the dealer from the others.
    by_seat: bool = False
    # The kinds of game that the detailed tables leave out.
    left_out: list[Variant] = field(default_factory=list)
    # Whether no game matches since those of `play` are left out.
    has_only_practice: bool = False


def find_caveats(database: Database, request: TopicRequest, filters: Filters) -> Caveats:
    variants = selection.variants(database, filters)
    if not variants:
        return Caveats(variants=[], has_only_practice=selection.has_practice(database, filters))

    with_mixed_rules = []
    if request.topic not in _TOPICS_WITHOUT_ROUND_RATES and request.by != "rules":
        with_mixed_rules = [variant for variant in variants if variant.rule_sets > 1]

    grading = None
    needs_grades = any(question.needs_grades for question in request.questions.values())
    if needs_grades or request.topic == "mistakes":
        grading = selection.grading_progress(database, filters)

    scoresheets = None
    if request.topic not in _TOPICS_WITHOUT_ROUND_RATES:
        scoresheets = selection.scoresheets(database, filters)
    groupings = [request.by or question.by for question in request.questions.values()]
    return Caveats(
        variants=variants,
        with_mixed_rules=with_mixed_rules,
        grading=grading,
        scoresheets=scoresheets,
        by_seat="seat" in groupings,
    )
