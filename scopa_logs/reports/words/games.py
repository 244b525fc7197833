"""A game in words: its title, its result, its notes, its plays and its count."""

import datetime
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from scopa_logs.game.awards import LABELS, SCOPE, USUAL
from scopa_logs.game.captures import takes_itself
from scopa_logs.game.cards import format_cards, name
from scopa_logs.game.round import Play
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points, first_to_reach, leaders, outright_winner, winners
from scopa_logs.replay.detail import cards_shown
from scopa_logs.replay.game import Game, PlayedRound
from scopa_logs.stats.listings import ListedGame
from scopa_logs.support.localized import short_date
from scopa_logs.support.messages import and_list, tr, tr_as, tr_noop, tr_plural
from scopa_logs.support.text import format_score

# By category, within a sentence.
_POINTS_COUNTED = {name: award.in_sentence for name, award in USUAL.items()} | {
    "extras": tr_noop("the extra points"),
    SCOPE: tr_noop("the scope"),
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
        header.get("stage"),
        header.get("site"),
    ]
    return " · ".join(detail for detail in [game.id, *when_and_where, game.rules.label] if detail)


def named_score(
    game: Game, points: Sequence[int] | Mapping[int, int], sides: Iterable[int] | None = None
) -> str:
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
    if game.walkover:
        return tr("{side} won by a walkover", side=winner)
    if game.conceded:
        return tr("{side} won by concession", side=winner)
    if won_with_all_coins(game):
        return tr("{side} won with all ten coins", side=winner)
    if game.rules.lowest_wins and not game.winner_is_on_trust:
        return tr("{side} won with the lowest total", side=winner)
    return tr("{side} won", side=winner)


def won_with_all_coins(game: Game) -> bool:
    """Whether the last round's plays or its detail show that, where it wins."""
    last = game.last_counted_round
    if last is None:
        return False
    if last.state:
        piles = last.state.final_piles()
    else:
        piles = [cards_shown(game.rules, detail) for detail in last.breakdown or []]
    return outright_winner(game.rules, piles) is not None


def how_it_ended(game: Game) -> list[str]:
    """What the outcome does not tell: who conceded, or what broke a tie."""
    if game.walkover:
        return [tr("A walkover counts in the league, but not in the ratings.")]
    if game.conceded:
        return [_concession(game)]
    if len(game.winners) != 1 or not game.totals or won_with_all_coins(game):
        return []
    if game.winner_is_on_trust:
        return _winner_on_trust(game, game.totals)
    if game.is_level:
        return _tie_broken_by_count(game, game.totals)
    return _tie_played_off(game)


def _concession(game: Game) -> str:
    if game.rules.sides > 2:
        return tr("The record names the winner, but not who conceded.")
    side = game.side_name(1 - game.winners[0])
    if not game.rounds:
        return tr("The game was conceded by {side}.", side=side)
    last = game.rounds[-1]
    if last.is_over:
        template = tr_noop("The game was conceded by {side} after round {number}.")
    else:
        template = tr_noop("The game was conceded by {side} during round {number}.")
    return tr(template, side=side, number=last.number)


def _winner_on_trust(game: Game, totals: Sequence[int]) -> list[str]:
    rounds_played = len(game.rounds) or game.rules.rounds or 0
    if winners(game.rules, totals, rounds_played, last_breakdown=None) == game.winners:
        return []
    if game.rules.tie == "count-order" and game.is_level:
        return [
            tr(
                "A tie goes to the first to reach {target} as the last round is counted. "
                "The record names the winner, but does not have that count.",
                target=game.rules.target,
            )
        ]
    if game.is_level and not game.rounds:
        return [
            tr("The sides ended level. The record names the winner, but not how that was decided.")
        ]
    return [
        tr("All ten coins in a round win the game, whatever the totals."),
        tr("The record names the winner, but has no plays to show it."),
    ]


def _tie_broken_by_count(game: Game, totals: Sequence[int]) -> list[str]:
    last = game.last_counted_round
    if last is None or last.breakdown is None:
        return []
    category = first_to_reach(game.rules, totals, last.breakdown).category
    if category is None:
        template = tr_noop("The tie went to {side}, already at {target} before the last round.")
    else:
        template = tr_noop(
            "The tie went to {side}, first to reach {target} as the last round was counted, "
            "with {points}."
        )
    points = tr(_POINTS_COUNTED[category]) if category else None
    side = game.side_name(game.winners[0])
    return [tr(template, side=side, target=game.rules.target, points=points)]


def _tie_played_off(game: Game) -> list[str]:
    rules, last = game.rules, game.last_counted_round
    if last is None or rules.rounds or max(last.totals_before) < rules.target:
        return []
    level = leaders(rules, last.totals_before)
    if len(level) == 1:
        return []
    return [
        tr(
            "The lead was shared at {total} after round {number}, so another round decided.",
            total=last.totals_before[level[0]],
            number=last.number - 1,
        )
    ]


def rounds_behind_skill(game: Game) -> str:
    """Which rounds the figures of skill and luck cover: those that were played out."""
    covered = [played for played in game.rounds if played.state and played.is_over]
    numbers = and_list([str(played.number) for played in covered])
    if len(covered) < len(game.rounds):
        sentence = tr_plural(
            "This covers only round {numbers}: no other has all its plays on record.",
            "This covers only rounds {numbers}: no other has all its plays on record.",
            len(covered),
            numbers=numbers,
        )
    else:
        sentence = tr("This covers every round.")
    if any(played.overtime for played in covered):
        sentence += " " + tr("It includes what was played after the game was decided.")
    return sentence


def lines_of(note: str | None) -> list[str]:
    """A record joins several notes on one event with line breaks."""
    return [line for line in (note or "").splitlines() if line.strip()]


class NoteLine(NamedTuple):
    # The round, and the play if the note is on one.
    place: str
    text: str
    plays_before: int


def note_lines(game: Game, played: PlayedRound) -> list[NoteLine]:
    lines = []
    for note in game.notes_in(played):
        if note.is_on_play:
            ply = note.plays_before + 1
            place = tr("Round {round}, play {ply}", round=played.number, ply=ply)
        else:
            place = tr("Round {number}", number=played.number)
        lines += [NoteLine(place, line, note.plays_before) for line in lines_of(note.text)]
    return lines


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
    elif game.conceded or len(set(game.points)) == 1:
        remarks.append(tr("{side} won", side=game.winner))
    if game.conceded:
        remarks.append(tr("walkover") if game.walkover else tr("conceded"))
    if game.status == "irregular":
        remarks.append(tr_as("one game", "irregular"))
    return remarks
