"""One game in words, and in the terminal."""

import datetime
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from rich.text import Text

from scopa_logs.game.awards import LABELS, SCOPE
from scopa_logs.game.captures import takes_itself
from scopa_logs.game.cards import format_cards, name, names
from scopa_logs.game.round import Play, Round
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points, outright_winner
from scopa_logs.game.view import View
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.reports.terminal import Screen, text
from scopa_logs.support.localized import short_date
from scopa_logs.support.messages import tr, tr_plural

# With more, a count is too wide for the terminal, and has a column for each side instead.
_EXTRAS_IN_A_ROW = 1
GRADE_STYLES = {
    "good": "green",
    "inaccuracy": "yellow",
    "mistake": "dark_orange",
    "blunder": "bold red",
}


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


def show_heading(screen: Screen, game: Game) -> None:
    screen.heading(title_of(game))
    screen.note(details_of(game))
    if note := game.header.get("note"):
        screen.note(note)
    screen.show()


def show_game(screen: Screen, game: Game) -> None:
    show_heading(screen, game)
    for played in game.rounds:
        _show_round(screen, game, played)
    _show_errors(screen, game, round_number=None)
    screen.heading(outcome_of(game))


def _show_round(screen: Screen, game: Game, played: PlayedRound) -> None:
    if played.state is None and not (played.is_from_scoresheet and played.dealer_is_named):
        screen.heading(tr("Round {number}", number=played.number))
    else:
        dealer = game.players[played.dealer]
        screen.heading(tr("Round {number}, {dealer} deals", number=played.number, dealer=dealer))
    if played.state and played.state.plays:
        _show_plays(screen, game, played, played.state)
    if played.breakdown:
        if played.state:
            screen.show()
        show_count(screen, game, played.breakdown)
    elif played.points:
        screen.show(tr("Score: {score}", score=named_score(game, played.points)))
    _show_errors(screen, game, played.number)
    screen.show()


def _show_errors(screen: Screen, game: Game, round_number: int | None) -> None:
    """The errors of one round, or with None those outside any round."""
    for problem in game.errors:
        if problem.round == round_number:
            screen.show(text(f"{problem.code}: {problem.message}", "red"))


def _show_plays(screen: Screen, game: Game, played: PlayedRound, state: Round) -> None:
    rows: list[list[str | Text]] = []
    for index, (hand, play) in enumerate(zip(played.hands(), state.plays, strict=True)):
        move = text(str(play.move))
        if play.scopa:
            move += text(" " + tr("scopa"), "bold green")
        if index in played.illegal_play_indexes:
            move += text(" " + tr("breach"), "red")
        player = game.players[state.seat_at(index)]
        rows.append(
            [str(index + 1), player, format_cards(hand) or "?", format_cards(play.table), move]
        )
    screen.table(["", tr("player"), tr("hand"), tr("table"), tr("move")], rows, right=[0])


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


def show_count(screen: Screen, game: Game, count: Sequence[Points]) -> None:
    table = count_table(game, count)
    if len(game.rules.extras) > _EXTRAS_IN_A_ROW:
        headings, *rows = map(list, zip(table.headings, *table.rows, strict=True))
        table = CountTable(headings, rows)
    screen.table(table.headings, table.rows, right=range(1, len(table.headings)))


def scoresheet_sums(game: Game) -> list[Points]:
    """By side, the points of all the rounds from a scoresheet. Empty if there is none."""
    return summed([played.breakdown or [] for played in game.rounds if played.is_from_scoresheet])


def summed(breakdowns: Sequence[Sequence[Points]]) -> list[Points]:
    """By side, the points of several rounds."""
    return [Points(sum(of_one_side, Points())) for of_one_side in zip(*breakdowns, strict=True)]


def show_cards(screen: Screen, label: str, cards: Sequence[str], empty: str | None = None) -> None:
    """An indented line with a label. `empty` is what to say for no cards."""
    words = " ".join(cards) or empty or tr("empty")
    screen.show(text(f"{label:7}", "dim") + text(words), indent=2)


def show_view(screen: Screen, game: Game, view: View, memory: bool = False) -> None:
    """A position as its player saw it. `memory` adds what counting cards would tell."""
    show_cards(screen, tr("table"), names(view.table))
    if view.hand:
        show_cards(screen, tr("hand"), names(view.hand))
    if not memory:
        return
    for side, pile in enumerate(view.piles):
        taken = names(pile)
        if view.scope[side]:
            taken.append(tr_plural("({count:,} scopa)", "({count:,} scope)", view.scope[side]))
        label = tr("taken by {side}:", side=game.side_name(side))
        screen.show(text(f"{label} ", "dim") + text(" ".join(taken) or tr("nothing")), indent=2)
