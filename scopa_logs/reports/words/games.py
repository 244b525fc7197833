"""A game in words: its title, its result, its plays and its count."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from scopa_logs.game.awards import LABELS, SCOPE
from scopa_logs.game.captures import takes_itself
from scopa_logs.game.cards import format_cards, name
from scopa_logs.game.round import Play
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points, outright_winner
from scopa_logs.replay.game import Game
from scopa_logs.stats.listings import ListedGame
from scopa_logs.support.localized import short_date
from scopa_logs.support.messages import tr, tr_as
from scopa_logs.support.text import format_score


def versus(sides: Sequence[str]) -> str:
    """
    >>> versus(["Anna", "Bruno", "Carla"])
    'Anna v Bruno v Carla'
    """
    title, *later_sides = sides
    for side in later_sides:
        title = tr("{first} v {second}", first=title, second=side)
    return title


def title_of(game: Game) -> str:
    return versus([game.side_name(side) for side in range(game.rules.sides)])


def details_of(game: Game) -> str:
    header = game.header
    date = header.get("date")
    when_and_where = [
        date and short_date(datetime.date.fromisoformat(date)),
        header.get("time"),
        header.get("event"),
        header.get("site"),
    ]
    return " · ".join(detail for detail in [game.id, *when_and_where, game.rules.label] if detail)


def named_score(game: Game, points: Sequence[int], sides: Iterable[int] | None = None) -> str:
    """`Anna 11, Bruno 7`. `sides` gives the order, which is otherwise that of the seats."""
    order = range(len(points)) if sides is None else sides
    return ", ".join(f"{game.side_name(side)} {points[side]}" for side in order)


def outcome_of(game: Game) -> str:
    """Who won, followed by each side's score if that is known."""
    totals = game.totals or []
    if not game.finished:
        return tr("Unfinished: {score}", score=named_score(game, totals))
    if not totals:
        return _result(game)
    ranked = sorted(range(len(totals)), key=totals.__getitem__, reverse=not game.rules.lowest_wins)
    # After a concession, or with all the coins, the winner's points need not be the best.
    ranked.sort(key=lambda side: side not in game.winners)
    return f"{_result(game)}: {named_score(game, totals, ranked)}"


def _result(game: Game) -> str:
    if len(game.winners) > 1:
        return tr("Drawn by concession") if game.conceded else tr("Drawn")
    winner = game.side_name(game.winners[0])
    if game.conceded:
        return tr("{side} won by concession", side=winner)
    last = next((played for played in reversed(game.rounds) if not played.overtime), None)
    if last and last.state and outright_winner(game.rules, last.state.final_piles()) is not None:
        return tr("{side} won with all ten coins", side=winner)
    if game.rules.lowest_wins and not game.winner_is_on_trust:
        return tr("{side} won with the lowest total", side=winner)
    return tr("{side} won", side=winner)


def play_in_words(rules: Rules, player: str, play: Play) -> str:
    move = play.move
    if takes_itself(rules, play.table, move.card):
        sentence = tr("{player}'s {card} takes itself.", player=player, card=name(move.card))
    elif move.take:
        sentence = tr(
            "{player} takes {cards} with {card}.",
            player=player,
            cards=format_cards(move.take, " + "),
            card=name(move.card),
        )
    else:
        sentence = tr("{player} lays {card}.", player=player, card=name(move.card))
    if play.scopa:
        sentence += " " + tr("Scopa!")
    return sentence


class CountTable(NamedTuple):
    """How a round's points were won, or those of several: a row of cells for each side."""

    headings: list[str]
    rows: list[list[str]]


def count_table(game: Game, count: Sequence[Points]) -> CountTable:
    kinds = [*game.rules.awards, SCOPE]
    rows = []
    for side, points in enumerate(count):
        cells = [str(points[kind] or "·") for kind in kinds]
        rows.append([game.side_name(side), *cells, str(points.total())])
    return CountTable(["", *(tr(LABELS[kind]) for kind in kinds), tr("points")], rows)


def scoresheet_sums(game: Game) -> list[Points]:
    """By side, the points of all the rounds from a scoresheet. Empty if there is none."""
    return summed([played.breakdown or [] for played in game.rounds if played.is_from_scoresheet])


def summed(breakdowns: Sequence[Sequence[Points]]) -> list[Points]:
    """By side, the points of several rounds."""
    return [Points(sum(of_one_side, Points())) for of_one_side in zip(*breakdowns, strict=True)]


def score_text(game: ListedGame) -> str:
    """The score, followed by whatever it does not tell."""
    score = format_score(points for points in game.points if points is not None)
    return ", ".join(filter(None, [score, *remarks_on(game)]))


def remarks_on(game: ListedGame) -> list[str]:
    """What its score does not tell."""
    remarks = []
    if not game.finished:
        remarks.append(tr("unfinished"))
    elif not game.winner:
        remarks.append(tr_as("one game", "drawn"))
    elif game.conceded or None in game.points:
        remarks.append(tr("{side} won", side=game.winner))
    if game.conceded:
        remarks.append(tr("conceded"))
    if game.status == "irregular":
        remarks.append(tr_as("one game", "irregular"))
    return remarks
