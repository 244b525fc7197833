"""Choosing what a hint says of a move's aftermath. `reports/words/observations.py` words it.

>>> from scopa_logs.game.cards import cards, move_of
>>> from scopa_logs.game.rules import Rules
>>> view = View(Rules(), 0, cards("7D 1C 9S"), cards("4B 3S"), (0, 0), (0, 0), None, 6, (), (0, 0))
>>> [str(seen.code) for seen in observe(view, move_of("1C"), piles_are_whole=False)]
['takes-nothing', 'passes-up-scopa', 'passes-up-settebello', 'leaves-sweep']
"""

from collections.abc import Iterator

from scopa_logs.analysis.aftermath import Aftermath
from scopa_logs.analysis.hints.advice import Observation, ObservationCode, Whereabouts
from scopa_logs.game.captures import can_win_settebello
from scopa_logs.game.cards import SETTEBELLO, SEVENS, Cards, Move
from scopa_logs.game.view import View


def observe(view: View, move: Move, piles_are_whole: bool = True) -> tuple[Observation, ...]:
    """Unless the piles are whole, the view's `play_index` is only the earliest that it can be."""
    return tuple(_observations(Aftermath(view, move), piles_are_whole))


def _observations(after: Aftermath, piles_are_whole: bool) -> Iterator[Observation]:
    if after.won:
        yield from _gains(after)
        if piles_are_whole:
            yield from _awards(after)
    else:
        yield Observation(ObservationCode.TAKES_NOTHING)
    yield from _chances_passed_up(after)
    if after.is_last_play:
        if after.won and after.table and after.view.rules.leftovers == "last":
            yield Observation(ObservationCode.TAKES_LEFTOVERS, after.table)
        return
    if after.table:
        for reply in _replies(after):
            yield _with_whereabouts(after, reply, piles_are_whole)
    if not after.won and (takers := after.takers_of(after.move.card, among=after.kept)):
        yield Observation(ObservationCode.KEEPS_TAKER, takers)
    if piles_are_whole:
        yield from _pairing(after)


def _gains(after: Aftermath) -> Iterator[Observation]:
    if after.is_scopa:
        yield Observation(ObservationCode.SCOPA)
    elif after.move.take and not after.table:
        yield Observation(ObservationCode.CLEARS_WITHOUT_SCOPA)
    if after.move.take & SETTEBELLO:
        yield Observation(ObservationCode.TAKES_SETTEBELLO)
    elif after.won & SETTEBELLO:
        yield Observation(ObservationCode.BRINGS_SETTEBELLO_HOME)
    yield Observation(ObservationCode.WINS_CARDS, after.won)


def _awards(after: Aftermath) -> Iterator[Observation]:
    for award, points in after.clinchers():
        code = ObservationCode.ADDS_POINTS if points else ObservationCode.SECURES_AWARD
        yield Observation(code, award=award, points=points)


def _every_aftermath(view: View) -> Iterator[Aftermath]:
    return (Aftermath(view, move) for move in view.legal_moves())


def _chances_passed_up(after: Aftermath) -> Iterator[Observation]:
    view = after.view
    if not after.is_scopa and any(other.is_scopa for other in _every_aftermath(view)):
        yield Observation(ObservationCode.PASSES_UP_SCOPA)
    if not after.won & SETTEBELLO and can_win_settebello(view.rules, view.hand, view.table):
        yield Observation(ObservationCode.PASSES_UP_SETTEBELLO)


def _replies(after: Aftermath) -> Iterator[Observation]:
    """What the next player can do, each with the cards that would do it."""
    if not after.takes:
        yield Observation(ObservationCode.LEAVES_NO_CAPTURE)
        return
    if after.view.rules.scopa_counts(after.view.play_index + 1):
        yield from _sweep(after)
    if after.table & SETTEBELLO:
        takers = after.takers_of(SETTEBELLO, among=after.unseen)
        yield Observation(ObservationCode.LEAVES_SETTEBELLO, takers)
    elif after.sweepers & after.unseen:
        # Beside a sweep, a lesser capture is not worth a sentence.
        return
    elif takers := after.takers_of(SEVENS, among=after.unseen):
        yield Observation(ObservationCode.LEAVES_SEVEN, takers)
    elif not after.won:
        takers = after.takers_of(after.move.card, among=after.unseen)
        code = ObservationCode.LAYS_OPEN_CARD if takers else ObservationCode.LAYS_SAFE_CARD
        yield Observation(code, takers)


def _sweep(after: Aftermath) -> Iterator[Observation]:
    if threats := after.sweepers & after.unseen:
        yield Observation(ObservationCode.LEAVES_SWEEP, threats)
    elif after.sweepers:
        yield Observation(ObservationCode.SWEEPERS_ARE_GONE, after.sweepers)
    elif any(other.sweepers & after.unseen for other in _every_aftermath(after.view)):
        yield Observation(ObservationCode.LEAVES_NO_SWEEP)


def _with_whereabouts(after: Aftermath, reply: Observation, piles_are_whole: bool) -> Observation:
    threats = reply.cards & after.unseen
    if not threats:
        return reply
    if not piles_are_whole:
        return reply._replace(whereabouts=Whereabouts.PERHAPS_OUT)
    return reply._replace(whereabouts=_whereabouts(after, threats))


def _whereabouts(after: Aftermath, threats: Cards) -> Whereabouts:
    elsewhere = after.unseen.bit_count() - after.hand_size(plays_ahead=1)
    if elsewhere == 0:
        return Whereabouts.ALL_HELD
    if threats.bit_count() > elsewhere:
        return Whereabouts.ONE_HELD
    return Whereabouts.OUT


def _pairing(after: Aftermath) -> Iterator[Observation]:
    pairing = after.pairing()
    if pairing.unpaired:
        yield Observation(ObservationCode.UNPAIRS, pairing.unpaired)
    if pairing.paired:
        yield Observation(ObservationCode.PAIRS_AGAIN, pairing.paired)
