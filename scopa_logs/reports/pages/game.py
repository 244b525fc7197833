"""A game's page: its turning points, replay, rounds, chart, notes and flagged moves."""

import datetime
from collections.abc import Mapping
from typing import NamedTuple

from scopa_logs.analysis.scale import FLAGGED
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import Problem
from scopa_logs.reports.pages.counts import marks_missing_suits, point_labels, round_groups
from scopa_logs.reports.pages.felt import felt_of
from scopa_logs.reports.pages.game_chart import game_chart
from scopa_logs.reports.pages.positions import (
    Phrase,
    PositionView,
    decision_view,
    end_id,
    phrase,
    play_id,
)
from scopa_logs.reports.pages.rendering import render
from scopa_logs.reports.pages.viewer import replay_of
from scopa_logs.reports.words.corrections import game_corrections
from scopa_logs.reports.words.games import (
    how_it_ended,
    lines_of,
    note_lines,
    outcome_of,
    rounds_behind_skill,
    title_of,
)
from scopa_logs.reports.words.reviews import score_at, turning_point_text
from scopa_logs.reports.words.rules import rules_in_words
from scopa_logs.stats.review import Review
from scopa_logs.support.localized import long_date
from scopa_logs.support.messages import tr


class FlaggedMove(NamedTuple):
    player: str
    score: str
    position: PositionView


class TurningPoint(NamedTuple):
    sentence: str
    frame_id: str


class LinkedCorrection(NamedTuple):
    sentence: str
    # Of the frame that has more about it.
    frame_id: str | None


class ListedNote(NamedTuple):
    place: str
    text: str
    frame_id: str


class ListedPlay(NamedTuple):
    id: str
    move: Phrase
    is_scopa: bool
    is_flagged: bool


class ListedRound(NamedTuple):
    number: int
    # In the order of play. Each row has a play of each of them.
    players: list[str]
    rows: list[list[ListedPlay]]


def game_page(
    review: Review, player_links: Mapping[str, str] | None = None, index: str | None = None
) -> str:
    """The page as HTML. In a site, `player_links` and `index` name the files that it links to."""
    game = review.game
    date = _date(game)
    return render(
        "game.html",
        title=title_of(game),
        date=date,
        details=_details(game, date),
        outcome=outcome_of(game),
        ending=how_it_ended(game),
        corrections=_corrections(game),
        game_notes=[*lines_of(game.header.get("note")), *lines_of(game.result_note)],
        round_notes=_round_notes(game),
        players=game.players,
        sides=[game.side_name(side) for side in range(game.rules.sides)],
        players_by_side=[
            game.players[side :: game.rules.sides] for side in range(game.rules.sides)
        ],
        lowest_wins=game.rules.lowest_wins,
        turning_points=[
            TurningPoint(
                turning_point_text(review, decision), play_id(decision.round, decision.ply)
            )
            for decision in review.turning_points()
        ],
        replay=replay_of(review),
        felt=felt_of(game),
        point_labels=list(point_labels(game.rules).values()),
        marks_missing_suits=marks_missing_suits(game.rules),
        rounds=round_groups(game),
        graded=bool(review.decisions),
        chart=game_chart(review),
        results=review.side_results(),
        rounds_covered=rounds_behind_skill(game),
        flagged=[
            FlaggedMove(
                player=review.player(decision),
                score=score_at(review, decision),
                position=decision_view(review, decision),
            )
            for decision in review.remarkable
        ],
        breaches=[_breach(game, problem) for problem in game.errors],
        every_play=_every_play(review),
        player_links=player_links or {},
        index=index,
    )


def _date(game: Game) -> str | None:
    date = game.header.get("date")
    return long_date(datetime.date.fromisoformat(date)) if date else None


def _details(game: Game, date: str | None) -> str:
    """Without the id: it may be a hash, which means nothing to a member."""
    header = game.header
    when_and_where = [
        date,
        header.get("time"),
        header.get("event"),
        header.get("stage"),
        header.get("site"),
    ]
    details = [*when_and_where, rules_in_words(game.rules)]
    return " · ".join(detail for detail in details if detail)


def _corrections(game: Game) -> list[LinkedCorrection]:
    return [
        LinkedCorrection(sentence, end_id(round_number) if round_number else None)
        for sentence, round_number in game_corrections(game)
    ]


def _round_notes(game: Game) -> list[ListedNote]:
    notes = []
    for played in game.rounds:
        play_count = len(played.state.moves) if played.state else 0
        for line in note_lines(game, played):
            if line.plays_before < play_count:
                frame_id = play_id(played.number, line.plays_before + 1)
            else:
                frame_id = end_id(played.number)
            notes.append(ListedNote(line.place, line.text, frame_id))
    return notes


def _breach(game: Game, problem: Problem) -> Phrase:
    if not problem.round:
        return phrase(problem.message, game.players)
    sentence = tr("Round {round}: {problem}", round=problem.round, problem=problem.message)
    return phrase(sentence, game.players)


def _every_play(review: Review) -> list[ListedRound]:
    game = review.game
    flagged = {(one.round, one.ply) for one in review.decisions if one.grade in FLAGGED}
    flagged_or_illegal = flagged | {(problem.round, problem.ply) for problem in game.errors}
    seat_count = len(game.players)
    rounds = []
    for played in game.rounds:
        if not (played.state and played.state.plays):
            continue
        plays = [
            ListedPlay(
                id=play_id(played.number, ply),
                move=phrase(str(play.move)),
                is_scopa=play.scopa,
                is_flagged=(played.number, ply) in flagged_or_illegal,
            )
            for ply, play in enumerate(played.state.plays, 1)
        ]
        players = [game.players[played.state.seat_at(turn)] for turn in range(seat_count)]
        rows = [plays[start : start + seat_count] for start in range(0, len(plays), seat_count)]
        rounds.append(ListedRound(played.number, players, rows))
    return rounds
