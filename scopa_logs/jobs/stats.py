"""`stats`: a topic's tables, or the positions behind its mistakes."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from scopa_logs.stats import listings
from scopa_logs.stats.answers import Answer, ask
from scopa_logs.stats.caveats import Caveats, find_caveats
from scopa_logs.stats.questions import Question
from scopa_logs.stats.topics import TopicRequest
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters


class Tables(NamedTuple):
    answers: dict[str, Answer]
    caveats: Caveats


class Positions(NamedTuple):
    frame: pl.DataFrame
    caveats: Caveats


def first_table(database: Database, request: TopicRequest, filters: Filters) -> pl.DataFrame:
    return _answer(database, request, request.first_question, filters.checked(database)).frame


def whole_tables(database: Database, request: TopicRequest, filters: Filters) -> Tables:
    filters = filters.checked(database)
    answers = {
        name: _answer(database, request, question, filters)
        for name, question in request.questions.items()
    }
    return Tables(answers=answers, caveats=find_caveats(database, request, filters))


def abridged_tables(database: Database, request: TopicRequest, filters: Filters) -> Tables:
    """Cut down for a screen: several tables give details only for the most played kind of game."""
    filters = filters.checked(database)
    caveats = find_caveats(database, request, filters)
    detail_filters = filters
    if len(caveats.variants) > 1 and len(request.questions) > 1:
        most_played, *left_out = caveats.variants
        detail_filters = replace(filters, variant=most_played.name)
        caveats = replace(caveats, left_out=left_out)

    answers = {}
    for name, question in request.questions.items():
        # Any other table has just one row for each kind of game.
        is_detailed = question.by or question.keys
        answer = _answer(database, request, question, detail_filters if is_detailed else filters)
        if question.rows_per_group and not filters.player:
            answer = _first_rows_of_each_group(answer, question.rows_per_group)
        answers[name] = answer
    return Tables(answers=answers, caveats=caveats)


def positions(
    database: Database, request: TopicRequest, filters: Filters, limit: int | None
) -> Positions:
    filters = filters.checked(database)
    return Positions(
        frame=listings.worst_positions(database, filters, limit),
        caveats=find_caveats(database, request, filters),
    )


def _answer(
    database: Database, request: TopicRequest, question: Question, filters: Filters
) -> Answer:
    """The question's answer. In `versus`, a table by player gets both players' rows."""
    answer = ask(database, question, filters, request.by)
    if request.topic != "versus" or answer.keys != ("player",):
        return answer
    swapped = replace(filters, player=filters.opponent, opponent=filters.player)
    opponents_answer = ask(database, question, swapped, request.by)
    both = pl.concat([answer.frame, opponents_answer.frame])
    return replace(answer, frame=both.sort("variant", maintain_order=True))


def _first_rows_of_each_group(answer: Answer, count: int) -> Answer:
    grouping = answer.keys[0]
    place_in_group = pl.int_range(pl.len()).over("variant", grouping)
    return replace(answer, frame=answer.frame.filter(place_in_group < count))
