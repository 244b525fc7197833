"""How a game's points were won under its rules, and what the replay says to explain a score."""

from collections.abc import Sequence
from typing import NamedTuple

from scopa_logs.game.awards import LABELS, SCOPE, Holding, Kind, Ranking
from scopa_logs.game.cards import OF_SUIT, OF_VALUE, Cards
from scopa_logs.game.primiera import primiera_of
from scopa_logs.game.round import Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.reports.pages.positions import Phrase, phrase
from scopa_logs.reports.words.corrections import round_corrections
from scopa_logs.reports.words.games import (
    count_table,
    how_it_ended,
    named_score,
    outcome_of,
    summed,
)
from scopa_logs.support.messages import tr, tr_noop, tr_plural

# By the option `primiera`, where the point goes by a count of cards and no primiera is added up.
_COUNTED_PRIMIERAS = {
    "sevens": tr_noop("sevens"),
    "sevens-sixes": tr_noop("sevens, sixes"),
    "setenta": tr_noop("7s, 6s, aces, 5s"),
}


class SideCount(NamedTuple):
    """A side's column beside the replay. Each list follows `point_labels`, or is empty."""

    # What its pile has towards each point. Empty for a round without plays.
    held: list[str]
    # What each point brought it. Empty until the round is counted.
    won: list[int]
    round_points: int | None
    game_points: int


class RoundRow(NamedTuple):
    side: str
    # By `point_labels`. Empty for a round that has only a score.
    won: list[str]
    points: str
    game_points: int | None


class RoundGroup(NamedTuple):
    title: str
    rows: list[RoundRow]
    corrections: list[Phrase]


def point_labels(rules: Rules) -> dict[str, str]:
    """A heading for everything that scores, by its name, in the order of counting."""
    labels = {name: LABELS[name] for name in [*rules.awards, SCOPE]}
    labels["primiera"] = _COUNTED_PRIMIERAS.get(rules.primiera, labels["primiera"])
    return {name: tr(label) for name, label in labels.items()}


def running_count(
    rules: Rules, piles: Sequence[Cards], scope: Sequence[int], totals: Sequence[int]
) -> list[SideCount]:
    return [
        SideCount(_held(rules, pile, scope[side]), [], None, totals[side])
        for side, pile in enumerate(piles)
    ]


def final_count(rules: Rules, played: PlayedRound) -> list[SideCount]:
    """For a round that is over."""
    assert played.points is not None
    counts = []
    for side, total in enumerate(_totals_after(played)):
        held, won = [], []
        if played.state:
            held = _held(rules, played.state.final_piles()[side], played.state.scope[side])
        if played.breakdown:
            won = [played.breakdown[side][name] for name in point_labels(rules)]
        counts.append(SideCount(held, won, played.points[side], total))
    return counts


def _totals_after(played: PlayedRound) -> list[int]:
    if played.points is None or played.overtime:
        return list(played.totals_before)
    return [sum(points) for points in zip(played.totals_before, played.points, strict=True)]


def _held(rules: Rules, pile: Cards, scope: int) -> list[str]:
    return [*(_measure(rules, award.kind, pile) for award in rules.awards.values()), str(scope)]


def _measure(rules: Rules, kind: Kind, pile: Cards) -> str:
    if isinstance(kind, Ranking):
        return _primiera(rules, kind, pile)
    if not isinstance(kind, Holding):
        return str(kind.measure(pile))
    needed = kind.cards.bit_count()
    if needed > 1:
        return tr("{held} of {needed}", held=(pile & kind.cards).bit_count(), needed=needed)
    return tr("yes") if kind.measure(pile) else "–"


def _primiera(rules: Rules, ranking: Ranking, pile: Cards) -> str:
    if not ranking.best_of_each_suit:
        return ", ".join(str((pile & OF_VALUE[value]).bit_count()) for value in ranking.worths)
    primiera = primiera_of(rules, pile)
    if pile and marks_missing_suits(rules):
        return str(primiera.total) + "*" * (len(OF_SUIT) - primiera.suits)
    return str(primiera.total)


def marks_missing_suits(rules: Rules) -> bool:
    """Whether a missing suit can lose the primiera however high the sum, and so gets a star."""
    return rules.primiera in ("all-suits", "most-suits")


def round_groups(game: Game) -> list[RoundGroup]:
    """The count of each round that is over, and then that of them all."""
    over = [played for played in game.rounds if played.is_over]
    groups = [_round_group(game, played) for played in over]
    breakdowns = [played.breakdown for played in over if played.breakdown]
    if len(breakdowns) > 1:
        if len(breakdowns) == len(over):
            title = tr("These rounds together")
        else:
            title = tr("Together, without the rounds that have only a score")
        rows = _rows(game, summed(breakdowns), [None] * game.rules.sides)
        groups.append(RoundGroup(title, rows, corrections=[]))
    return groups


def _round_group(game: Game, played: PlayedRound) -> RoundGroup:
    if played.overtime:
        title = tr("Round {number}, after the game was decided", number=played.number)
    else:
        title = tr("Round {number}", number=played.number)
    totals = _totals_after(played)
    if played.breakdown:
        rows = _rows(game, played.breakdown, totals)
    else:
        rows = [
            RoundRow(game.side_name(side), [], str(points), totals[side])
            for side, points in enumerate(played.points or [])
        ]
    corrections = [phrase(sentence, game.players) for sentence in round_corrections(game, played)]
    return RoundGroup(title, rows, corrections)


def _rows(game: Game, count: Sequence[Points], totals: Sequence[int | None]) -> list[RoundRow]:
    return [
        RoundRow(side, won, points, total)
        for (side, *won, points), total in zip(count_table(game, count).rows, totals, strict=True)
    ]


def opening_notes(game: Game, state: Round) -> list[str]:
    start = Round(game.rules, state.dealer, state.opening_table)
    if start.last_taker is None:
        return []
    side = start.last_taker
    return [
        tr_plural(
            "The opening table made 15, and went to {side} for {count} scopa.",
            "The opening table made 30, and went to {side} for {count} scope.",
            start.scope[side],
            side=game.side_name(side),
        )
    ]


def end_headline(game: Game, played: PlayedRound) -> str:
    if played.points is None:
        return tr("The record stops here.")
    return tr("The round scores {score}.", score=named_score(game, played.points))


def end_notes(game: Game, played: PlayedRound) -> list[str]:
    notes = _count_notes(game, played) if played.is_over else []
    if played.overtime:
        notes.append(tr("The game was already decided, so this round does not count."))
    if played is game.rounds[-1]:
        notes += [f"{outcome_of(game)}.", *how_it_ended(game)]
    return notes


def _count_notes(game: Game, played: PlayedRound) -> list[str]:
    rules, state = game.rules, played.state
    notes = []
    if state and state.table and state.leftovers_side is not None:
        if rules.leftovers == "dealer":
            template = tr_noop("What is left goes to {side}, who dealt.")
        else:
            template = tr_noop("What is left goes to {side}, who captured last.")
        notes.append(tr(template, side=game.side_name(state.leftovers_side)))
    if state:
        notes += opening_notes(game, state)
    if unwon := _unwon_contests(game, played):
        notes.append(tr("Nobody wins the point for: {points}.", points="; ".join(unwon)))
    if rules.lowest_wins:
        notes.append(tr("The lowest total wins."))
    return notes


def _unwon_contests(game: Game, played: PlayedRound) -> list[str]:
    if not played.breakdown:
        return []
    labels = point_labels(game.rules)
    return [
        labels[name]
        for name, award in game.rules.awards.items()
        if award.is_contest and not any(points[name] for points in played.breakdown)
    ]
