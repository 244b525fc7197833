"""Looking for a play that was left out, written twice or swapped with another.

Such a slip is the writer's. It also puts plays down to the wrong seats, so nobody is to blame.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from scopa_logs.game.captures import legal_moves
from scopa_logs.game.cards import DECK, Cards, Move, cards, each_card, name, names
from scopa_logs.notation.events import PlayEvent
from scopa_logs.notation.problems import Fault
from scopa_logs.replay.diagnosis.round_trial import Rewritten, RoundTrial
from scopa_logs.support.messages import tr, tr_kept


class StrayPlay(NamedTuple):
    # What is wrong, and what would make the round valid.
    fault: str
    correction: str
    is_swap: bool = False


def stray_plays(trial: RoundTrial) -> list[StrayPlay]:
    if any(isinstance(trial.game.record.entries[at], Fault) for at in trial.positions):
        return []
    return [*_left_out(trial), *_written_twice(trial), *_swapped(trial)]


def _left_out(trial: RoundTrial) -> Iterator[StrayPlay]:
    fitting: defaultdict[Move, list[int]] = defaultdict(list)
    for card in each_card(_cards_never_played(trial)):
        for index, table in enumerate(trial.tables):
            for move in legal_moves(trial.game.rules, card, table):
                if trial.clears(_with_play(trial, index, move)):
                    fitting[move].append(index)
    for move, indexes in fitting.items():
        fault = tr_kept(
            "a play is missing: nobody plays {card} in this round", card=name(move.card)
        )
        for first, last in _runs(indexes):
            yield StrayPlay(fault, _where_it_fits(trial, move, first, last))


def _cards_never_played(trial: RoundTrial) -> Cards:
    """Those that may have been left out."""
    shown, dealt_or_taken = trial.state.opening_table, 0
    for position in trial.positions:
        event = trial.game.record.event_at(position)
        assert event
        if event["type"] == "play":
            shown |= cards([event["card"]])
            dealt_or_taken |= cards(event.get("take") or [])
        elif event["type"] == "deal":
            dealt_or_taken |= cards(card for hand in event["hands"].values() for card in hand)
    plays_lacking = trial.game.rules.plays_per_round - len(trial.play_positions)
    if plays_lacking == 1:
        return DECK & ~shown
    # Only a round at which the record stops can be valid without all its plays.
    stops_here = trial.positions.stop == len(trial.game.record.entries)
    return dealt_or_taken & ~shown if plays_lacking > 1 and stops_here else 0


def _with_play(trial: RoundTrial, index: int, move: Move) -> list[int | Rewritten]:
    """The round's lines, with this move as its play number `index`."""
    place = _place_for(trial, index)
    play: PlayEvent = {"type": "play", "card": name(move.card), "take": names(move.take)}
    return [*trial.positions[:place], Rewritten(play), *trial.positions[place:]]


def _place_for(trial: RoundTrial, index: int) -> int:
    """How many of the round's lines stand before a play that is added as number `index`."""
    plays, start = trial.play_positions, trial.positions.start
    # The first play of a deal follows the hands, and any other the play before it.
    if index % trial.game.rules.plays_per_deal == 0 and index < len(plays):
        return plays[index] - start
    return plays[index - 1] - start + 1 if index else len(trial.positions)


def _runs(numbers: Sequence[int]) -> Iterator[tuple[int, int]]:
    """
    >>> list(_runs([3, 4, 5, 9]))
    [(3, 5), (9, 9)]
    """
    for _, numbered in groupby(enumerate(numbers), key=lambda pair: pair[1] - pair[0]):
        run = [number for _, number in numbered]
        yield run[0], run[-1]


def _where_it_fits(trial: RoundTrial, move: Move, first: int, last: int) -> str:
    if last == 0:
        return tr("the missing {move} is play 1", move=move)
    if first == 0:
        return tr("the missing {move} is one of plays 1 to {last}", move=move, last=last + 1)
    after = _line_before(trial, first)
    if first == last:
        return tr(
            "the missing {move} is play {first}, after {play}",
            move=move,
            first=first + 1,
            play=after,
        )
    return tr(
        "the missing {move} is one of plays {first} to {last}, soon after {play}",
        move=move,
        first=first + 1,
        last=last + 1,
        play=after,
    )


def _line_before(trial: RoundTrial, index: int) -> str:
    """What a play added as number `index` follows: the play before it, or new hands."""
    position = trial.positions[_place_for(trial, index) - 1]
    if trial.written[position]["type"] == "deal":
        return tr("the deal at {place}", place=trial.game.record.place(position))
    return _play_at(trial, index - 1)


def _written_twice(trial: RoundTrial) -> Iterator[StrayPlay]:
    plays = [trial.written[position] for position in trial.play_positions]
    moves = [(play["card"], play.get("take") or []) for play in plays]
    if len(trial.state.moves) >= len(plays):
        return
    # The replay fails at the second copy, or at the first if that is the one out of place.
    failed = len(trial.state.moves)
    copies = [index for index, move in enumerate(moves) if move == moves[failed]]
    if len(copies) != 2:
        return
    for index in reversed(copies):
        if trial.clears([at for at in trial.positions if at != trial.play_positions[index]]):
            fault = tr_kept("the play of {card} is written twice", card=plays[index]["card"])
            yield StrayPlay(fault, tr("{play} is left out", play=_play_at(trial, index)))
            return


def _swapped(trial: RoundTrial) -> Iterator[StrayPlay]:
    """One of the two is the first to go wrong, and they are at most a turn apart."""
    plays, players = trial.play_positions, trial.game.rules.players
    failed = min(trial.played.illegal_play_indexes, default=len(trial.state.moves))
    for distance in range(1, players + 1):
        for first in range(max(failed - distance, 0), min(failed + 1, len(plays) - distance)):
            second = first + distance
            swap = {plays[first]: plays[second], plays[second]: plays[first]}
            if trial.clears([swap.get(position, position) for position in trial.positions]):
                correction = tr(
                    "{first} and {second} change places",
                    first=_play_at(trial, first),
                    second=_play_at(trial, second),
                )
                fault = tr_kept("two plays are written in the wrong order")
                yield StrayPlay(fault, correction, is_swap=True)


def _play_at(trial: RoundTrial, index: int) -> str:
    position = trial.play_positions[index]
    place = trial.game.record.place(position, "card")
    return tr("{card} at {place}", card=trial.written[position]["card"], place=place)
