"""Which tables a `stats` topic and its arguments ask for.

>>> list(request_topic("points").questions)
['sources', 'dealer', 'luck']
>>> list(request_topic("scopa", by="deal").questions)
['deals']
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from scopa_logs.stats.questions import TOPICS, Question
from scopa_logs.store.filters import Filters
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, suggestion, tr
from scopa_logs.support.text import fold, quoted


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


def request_topic(topic: str, by: str | None = None, table: str | None = None) -> TopicRequest:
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
