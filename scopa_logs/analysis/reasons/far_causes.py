"""Causes of a loss that lie beyond the reply: what a move prepares, and what it keeps in hand."""

from collections.abc import Iterator
from typing import NamedTuple

from scopa_logs.analysis.aftermath import scoring_sweepers, takes_by_value
from scopa_logs.analysis.facts import (
    Bait,
    Follower,
    FollowUp,
    Parting,
    ReasonCode,
    Reserve,
    Setup,
    SpentAce,
)
from scopa_logs.analysis.reasons.contrast import Candidate, Cause, Contrast, likeliest_take
from scopa_logs.game.captures import can_capture, table_after
from scopa_logs.game.cards import ACES, DECK, OF_VALUE, Card, Cards, Move, each_card, value

# A reply that comes less often than this is not followed up.
_LEAST_RATE = 0.06
# A capture that is prepared must be left alone at least this often.
_LEAST_SURVIVAL = 0.3
# A card that opens a capture is laid only this often, relative to others: players avoid it.
_LAID_INTO_CAPTURE = 0.5
# The size of a cause whose own cannot be reckoned.
_NOMINAL_SIZE = 0.1


class _Prospect(NamedTuple):
    """What the player after the next can win from a table."""

    # How many scope, or cards that count, that is expected to bring.
    size: float = 0.0
    prize: Cards = 0
    takers: Cards = 0


class _CardsLaid(NamedTuple):
    """The cards that the next player could lay, to give the player after a richer capture."""

    # As in _Prospect.
    size: float
    laid: Cards
    takers: Cards


def far_causes(contrast: Contrast) -> Iterator[Cause]:
    rules = contrast.rules
    # Where points are a burden and nobody has to capture, no later capture is a danger.
    if contrast.plays_after < 2 or (rules.lowest_wins and not rules.must_capture):
        return
    for_follower = [*_follow_up(contrast), *_cards_laid(contrast)]
    # This measure is slow, so it is taken only if there is something to tell.
    if any(cause.size > 0 for cause in for_follower) and contrast.holds(_serves_follower_ill):
        yield from for_follower
    if not contrast.is_scope:
        yield from _setup(contrast)
    if not contrast.is_scope and contrast.stake.cards != DECK:
        yield from _parting(contrast)
        yield from _reserve(contrast)
    if rules.ace_takes_all and not rules.lowest_wins:
        yield from _spent_ace(contrast)


def _setup(contrast: Contrast) -> Iterator[Cause]:
    """The richer move leaves more to the mover's own next card."""
    richer, poorer = contrast.richer, contrast.poorer
    capture = _richest_capture(contrast, richer.table, richer.kept)
    if capture is None or (survival := _survival(richer, capture)) < _LEAST_SURVIVAL:
        return
    if not contrast.holds(_prepares_little):
        return
    size: float = contrast.count(richer.won) - contrast.count(poorer.won)
    size += contrast.count(capture.winnings) * survival
    if other := _richest_capture(contrast, poorer.table, poorer.kept):
        size -= contrast.count(other.winnings) * _survival(poorer, other)
    prize = capture.winnings & contrast.stake.cards
    setup = Setup(contrast.stake.award, str(richer.move), str(capture), prize)
    yield Cause(contrast.code(ReasonCode.MISSED_SETUP, ReasonCode.LATER_POINTS), setup, size)


def _prepares_little(contrast: Contrast, after: Candidate) -> list[float]:
    """To prepare a capture is no merit beside a move that wins more at once."""
    prepared = max(contrast.wins_by_card(after.table, after.kept, 2).values(), default=0)
    return [-prepared, -prepared - contrast.won_at_once(after)]


def _richest_capture(contrast: Contrast, table: Cards, hand: Cards) -> Move | None:
    """None unless it wins a card that counts."""
    if not contrast.count(table | hand):
        return None
    moves = [
        Move(card, contrast.chosen_take(takes))
        for taker, takes in takes_by_value(contrast.rules, table, hand).items()
        for card in each_card(OF_VALUE[taker] & hand)
    ]
    richest = max(moves, key=lambda move: contrast.count(move.winnings), default=None)
    return richest if richest and contrast.count(richest.winnings) else None


def _survival(after: Candidate, capture: Move) -> float:
    """About how often the other players all leave the cards of a capture on the table."""
    spoilers = after.takers_of(capture.take, among=after.unseen)
    return max(1 - after.reply_rate(spoilers), 0.0) ** (after.view.rules.players - 1)


def _follower(contrast: Contrast) -> Follower:
    if contrast.rules.players == 2:
        return Follower.MOVER if contrast.best.kept else Follower.MOVER_AFTER_DEAL
    return Follower.PARTNER if contrast.rules.sides == 2 else Follower.RIVAL


def _follower_code(contrast: Contrast) -> ReasonCode:
    if _follower(contrast) == Follower.RIVAL:
        return contrast.code(ReasonCode.GAVE_SETUP, ReasonCode.MISSED_HANDOVER)
    return contrast.code(ReasonCode.MISSED_SETUP, ReasonCode.LATER_POINTS)


def _better_for_follower(contrast: Contrast) -> tuple[Candidate, Candidate]:
    """The move that should leave more to the player after the next, and then the other."""
    if _follower(contrast) == Follower.RIVAL:
        return contrast.poorer, contrast.richer
    return contrast.richer, contrast.poorer


def _reply_with(after: Candidate, card: Card) -> Move:
    """What the next player is likeliest to do with a card."""
    takes = after.takes.get(value(card))
    return Move(card, likeliest_take(takes)) if takes else Move(card)


def _serves_follower_ill(contrast: Contrast, after: Candidate) -> list[float]:
    """What the follower's side wins up to its turn, on average over the cards that may be played.

    Where the follower is a third player, both rivals count as that side.
    """
    rules, follower = contrast.rules, _follower(contrast)
    total = 0.0
    for card in each_card(after.unseen):
        table = table_after(rules, after.table, _reply_with(after, card))
        if follower == Follower.MOVER:
            total += max(contrast.wins_by_card(table, after.kept, 2).values(), default=0)
        else:
            total += contrast.expected_win(table, after.unseen & ~card, plays_ahead=2)
    to_follower = total / after.unseen.bit_count()
    if follower == Follower.RIVAL:
        return [to_follower, to_follower + contrast.left_to_reply(after)]
    return [-to_follower, -to_follower - contrast.won_at_once(after)]


def _prospect_after(contrast: Contrast, after: Candidate, card: Card) -> _Prospect:
    """Once the next player has played `card`."""
    table = table_after(contrast.rules, after.table, _reply_with(after, card))
    return _prospect_on(contrast, after, table, card)


def _prospect_on(contrast: Contrast, after: Candidate, table: Cards, reply: Cards) -> _Prospect:
    """On the `table` that is left once the next player has played the card `reply`."""
    is_known = _follower(contrast) == Follower.MOVER
    unseen = after.unseen & ~reply
    hand = after.kept if is_known else unseen
    if contrast.is_scope:
        prize, count = table, 1
        takers = scoring_sweepers(contrast.rules, table, contrast.view.play_index + 2) & hand
    elif is_known:
        capture = _richest_capture(contrast, table, hand)
        if capture is None:
            return _Prospect()
        prize, takers = capture.winnings & contrast.stake.cards, capture.card
        count = prize.bit_count()
    else:
        prize, takers = _richest_take(contrast, table, hand)
        count = prize.bit_count()
    if not takers:
        return _Prospect()
    held = 1.0 if is_known else after.chance_held(takers, unseen, plays_ahead=2)
    return _Prospect(count * held, prize, takers)


def _richest_take(contrast: Contrast, table: Cards, among: Cards) -> tuple[Cards, Cards]:
    """The most that counts and can be taken at once, and the cards `among` these that take it."""
    if not contrast.count(table):
        return 0, 0
    prizes = {
        taker: contrast.chosen_take(takes) & contrast.stake.cards
        for taker, takes in takes_by_value(contrast.rules, table, among).items()
    }
    prize = max(prizes.values(), key=int.bit_count, default=0)
    takers = sum(OF_VALUE[taker] for taker in prizes if prize and prizes[taker] == prize)
    return prize, takers & among


def _follow_up(contrast: Contrast) -> Iterator[Cause]:
    """A likely capture by the next player leaves more to the one after."""
    after, other = _better_for_follower(contrast)
    sizes = _follow_ups(contrast, after, other)
    if sizes:
        size = sum(sizes.values()) - sum(_follow_ups(contrast, other, after).values())
        yield Cause(_follower_code(contrast), max(sizes, key=sizes.__getitem__), size)


def _follow_ups(contrast: Contrast, after: Candidate, other: Candidate) -> dict[FollowUp, float]:
    """Each likely capture that leaves more than its card would after the `other` move.

    With each, how much more that is expected to bring.
    """
    sizes = {}
    for reply, rate in after.likely_replies(_LEAST_RATE):
        card = next(each_card(OF_VALUE[reply] & after.unseen))
        prospect = _prospect_after(contrast, after, card)
        more = prospect.size - _prospect_after(contrast, other, card).size
        if more > 0:
            follow_up = FollowUp(
                award=contrast.stake.award,
                move=str(after.move),
                reply=reply,
                take=_reply_with(after, card).take,
                chance=rate,
                prize=prospect.prize,
                takers=prospect.takers,
                follower=_follower(contrast).value,
            )
            sizes[follow_up] = rate * more
    return sizes


def _cards_laid(contrast: Contrast) -> Iterator[Cause]:
    """More of the cards that the next player may lay give something to the one after."""
    follower = _follower(contrast)
    # A capture by a hand that is not known is too remote to tell of, unless it is a scopa.
    if follower != Follower.MOVER and not contrast.is_scope:
        return
    after, other = _better_for_follower(contrast)
    size, laid, takers = _cards_laid_after(contrast, after, other)
    if laid:
        size -= _cards_laid_after(contrast, other, after).size
        bait = Bait(
            award=contrast.stake.award,
            move=str(after.move),
            laid=laid,
            is_any_suit=after.covers_every_unseen_suit(laid),
            takers=takers,
            follower=follower.value,
        )
        yield Cause(_follower_code(contrast), bait, size)


def _cards_laid_after(contrast: Contrast, after: Candidate, other: Candidate) -> _CardsLaid:
    """Only cards that give more than is there already, and more than after the `other` move."""
    capturing = sum(OF_VALUE[taker] for taker in after.takes)
    to_lay = after.unseen & ~capturing
    already = 0.0 if contrast.is_scope else _prospect_on(contrast, after, after.table, 0).size
    size, laid, takers = 0.0, 0, 0
    for card in each_card(to_lay):
        prospect = _prospect_after(contrast, after, card)
        if prospect.size <= already:
            continue
        more = prospect.size - max(already, _prospect_after(contrast, other, card).size)
        if more > 0:
            size += more / to_lay.bit_count()
            laid |= card
            takers |= prospect.takers
    return _CardsLaid(size * (1 - after.reply_rate(capturing)) * _LAID_INTO_CAPTURE, laid, takers)


def _parting(contrast: Contrast) -> Iterator[Cause]:
    """The poorer move lays a card that counts, which the richer one keeps."""
    poorer, richer = contrast.poorer, contrast.richer
    laid = poorer.table & richer.kept
    is_only_one = contrast.count(laid) > contrast.count(richer.table & poorer.kept)
    if is_only_one and contrast.holds(_gives_away_much):
        code = contrast.code(ReasonCode.SPENT_CARD, ReasonCode.LATER_POINTS)
        yield Cause(code, Parting(contrast.stake.award, str(poorer.move), laid), _NOMINAL_SIZE)


def _gives_away_much(contrast: Contrast, after: Candidate) -> list[float]:
    return [contrast.count(after.table & after.move.card), contrast.left_to_reply(after)]


def _reserve(contrast: Contrast) -> Iterator[Cause]:
    """Only the best move keeps a card that can take some that count and are unseen."""
    played, best = contrast.played, contrast.best
    card = played.move.card & best.kept
    if contrast.rules.lowest_wins or not card:
        return
    takeable = _takeable_by(contrast, card) & ~_takeable_by(contrast, played.kept)
    if takeable and contrast.holds(_keeps_little):
        reserve = Reserve(contrast.stake.award, card, takeable)
        yield Cause(ReasonCode.SPENT_CARD, reserve, _NOMINAL_SIZE / 2)


def _spent_ace(contrast: Contrast) -> Iterator[Cause]:
    if contrast.holds(_spends_an_ace):
        yield Cause(ReasonCode.SPENT_CARD, SpentAce(contrast.played.move.card), _NOMINAL_SIZE)


def _spends_an_ace(contrast: Contrast, after: Candidate) -> list[float]:
    return [(after.move.card & ACES).bit_count()]


def _keeps_little(contrast: Contrast, after: Candidate) -> list[float]:
    """A card that might win something later is no merit beside one that wins it at once."""
    takeable = _takeable_by(contrast, after.kept).bit_count()
    return [-takeable, -contrast.won_at_once(after)]


def _takeable_by(contrast: Contrast, hand: Cards) -> Cards:
    """The cards that count and are unseen, and that the `hand` could take if they lay alone."""
    takeable = 0
    for other in each_card(contrast.stake.cards & contrast.played.unseen):
        if any(can_capture(contrast.rules, other, card) for card in each_card(hand)):
            takeable |= other
    return takeable
