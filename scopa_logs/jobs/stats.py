"""`stats`: a topic's tables, or the positions behind its mistakes."""

from dataclasses import replace
from typing import NamedTuple

import polars as pl

from scopa_logs.stats import listings, selection, topics
from scopa_logs.stats.answers import Answer, ask
from scopa_logs.stats.league import League, league_frame, leagues
from scopa_logs.stats.league_rules import LeagueRules
from scopa_logs.stats.questions import LEAGUE, Question
from scopa_logs.stats.standings import side_name
from scopa_logs.stats.topics import Caveats, TopicRequest, find_caveats
from scopa_logs.store.connection import Database
from scopa_logs.store.filters import Filters
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.language import ENGLISH, current_language, speaking
from scopa_logs.support.messages import tr


class Tables(NamedTuple):
    answers: dict[str, Answer]
    caveats: Caveats


class Positions(NamedTuple):
    frame: pl.DataFrame
    caveats: Caveats


class LeagueTables(NamedTuple):
    # By group. Empty if no game matches.
    leagues: dict[str, League]
    frame: pl.DataFrame
    # With the archive's spellings.
    filters: Filters
    # Whether it is empty since the games of `play` are left out.
    has_only_practice: bool


def is_of_league(request: TopicRequest, has_league_options: bool) -> bool:
    """The league's options are an error with any other topic."""
    if has_league_options and request.first_question is not LEAGUE:
        raise ScopaError(
            tr("--points, --tie-break, --min-games and --pairs go with `stats league`")
        )
    return request.first_question is LEAGUE


def league_tables(
    database: Database,
    request: TopicRequest,
    filters: Filters,
    rules: LeagueRules,
    limit: int | None = None,
) -> LeagueTables:
    filters = filters.checked(database).ranked
    found = leagues(database, filters, rules, request.by)
    frame = league_frame(found, rules, request.by, limit)
    return LeagueTables(
        found, frame, filters, not found and selection.has_practice(database, filters)
    )


def first_table(database: Database, request: TopicRequest, filters: Filters) -> pl.DataFrame:
    filters = _checked(database, request, filters)
    return _answer(database, request, request.first_question, filters).frame


def whole_tables(database: Database, request: TopicRequest, filters: Filters) -> Tables:
    filters = _checked(database, request, filters)
    answers = {
        name: _answer(database, request, question, filters)
        for name, question in request.questions.items()
    }
    return Tables(answers=answers, caveats=find_caveats(database, request, filters))


def abridged_tables(database: Database, request: TopicRequest, filters: Filters) -> Tables:
    """Cut down for a screen: several tables give details only for the most played kind of game."""
    filters = _checked(database, request, filters)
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
    database: Database,
    request: TopicRequest,
    filters: Filters,
    limit: int | None,
    for_programs: bool,
) -> Positions:
    filters = filters.checked(database)
    # A list pools no figures.
    caveats = replace(find_caveats(database, request, filters), with_mixed_rules=[])
    with speaking(ENGLISH if for_programs else current_language()):
        return Positions(frame=listings.worst_positions(database, filters, limit), caveats=caveats)


def _checked(database: Database, request: TopicRequest, filters: Filters) -> Filters:
    if request.topic == "versus":
        filters = topics.with_sides(database, filters)
    filters = filters.checked(database)
    return filters.ranked if request.topic == "players" else filters


def _answer(
    database: Database, request: TopicRequest, question: Question, filters: Filters
) -> Answer:
    """The question's answer. In `versus`, a table by player gets both sides' rows."""
    answer = ask(database, question, filters, request.by)
    if request.topic != "versus" or answer.keys != ("player",):
        return answer
    other_side = topics.swapped(filters)
    other_answer = ask(database, question, other_side, request.by)
    both = pl.concat([_named(answer.frame, filters), _named(other_answer.frame, other_side)])
    keys = ("pair",) if filters.team and filters.rival_team else answer.keys
    return replace(answer, frame=both.sort("variant", maintain_order=True), keys=keys)


def _named(frame: pl.DataFrame, filters: Filters) -> pl.DataFrame:
    """Where `versus` has a pair, its name stands in `player`, and also in `pair`."""
    if not (filters.team or filters.rival_team):
        return frame
    name = side_name(filters.team) if filters.team else filters.player
    pair = pl.lit(name if filters.team else None, pl.String)
    return frame.with_columns(player=pl.lit(name), pair=pair)


def _first_rows_of_each_group(answer: Answer, count: int) -> Answer:
    grouping = answer.keys[0]
    place_in_group = pl.int_range(pl.len()).over("variant", grouping)
    return replace(answer, frame=answer.frame.filter(place_in_group < count))
