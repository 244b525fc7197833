"""What the replay says at the start and the end of a round, to explain its score."""

from scopa_logs.game.round import Round
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.reports.games import named_score, outcome_of
from scopa_logs.reports.pages.counts import point_labels
from scopa_logs.support.messages import tr, tr_noop, tr_plural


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
        notes.append(f"{outcome_of(game)}.")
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
