"""Causes of a loss that lie in the play itself, or in the next player's reply.

Each follows from the rules, and a reply must have come in the search too.
"""

from collections.abc import Iterator

from scopa_logs.analysis.aftermath import scoring_sweepers
from scopa_logs.analysis.facts import Fact, Opening, PassedScopa, ReasonCode, Winnings
from scopa_logs.analysis.reasons.contrast import Candidate, Cause, Contrast
from scopa_logs.game.cards import DECK, OF_VALUE, Cards

# How much greater a chance must be than after the other move, to be worth naming: by the odds,
# and by the search that bears them out.
_GREATER_ODDS = 0.04
_GREATER_RATE = 0.02
_GREATER_ODDS_WITHOUT_COUNTING = 0.01


def near_causes(contrast: Contrast) -> Iterator[Cause]:
    yield from _winnings(contrast)
    if contrast.plays_after:
        yield from _openings(contrast)


def _winnings(contrast: Contrast) -> Iterator[Cause]:
    """The richer move wins more at once."""
    stake, played, best = contrast.stake, contrast.played, contrast.best
    if not contrast.holds(_wins_little):
        return
    fact: Fact = Winnings(stake.award, played.won & stake.cards, best.won & stake.cards)
    if contrast.is_scope and not contrast.rules.lowest_wins:
        fact = PassedScopa(str(best.move))
    more = contrast.won_at_once(contrast.richer) - contrast.won_at_once(contrast.poorer)
    yield Cause(contrast.code(stake.missed, ReasonCode.TOOK_POINTS), fact, more, counting=False)


def _wins_little(contrast: Contrast, after: Candidate) -> list[float]:
    return [-contrast.won_at_once(after)]


def _openings(contrast: Contrast) -> Iterator[Cause]:
    """The poorer move leaves more to the next player."""
    if not contrast.holds(_leaves_much):
        return
    poorer, richer, unseen = contrast.poorer, contrast.richer, contrast.played.unseen
    other_threats = _threats(contrast, richer, unseen)
    for count, takers in _threats(contrast, poorer, unseen).items():
        other_takers = other_threats.get(count, 0)
        if poorer.reply_rate(takers) < richer.reply_rate(other_takers) + _GREATER_RATE:
            continue
        chance = poorer.chance_held(takers, unseen)
        other_chance = richer.chance_held(other_takers, unseen)
        if chance < other_chance + _GREATER_ODDS:
            continue
        opening = Opening(
            award=contrast.stake.award,
            move=str(poorer.move),
            exposed=_exposed(contrast, takers, count),
            at_once=count,
            takers=takers,
            all_held=unseen.bit_count() == poorer.hand_size(plays_ahead=1),
            chance=chance,
            other_chance=other_chance,
        )
        # In the race for cards, the one that captures counts too.
        won = count + 1 if contrast.stake.cards == DECK else count
        yield Cause(
            code=contrast.code(contrast.stake.gave, ReasonCode.MISSED_HANDOVER),
            fact=opening,
            size=won * (chance - other_chance),
            counting=_takes_counting(contrast, count),
        )


def _leaves_much(contrast: Contrast, after: Candidate) -> list[float]:
    """What the next player wins on average, and the odds of taking 1 card or more, 2, and so on."""
    threats = _threats(contrast, after, after.unseen)
    odds = [after.chance_held(threats[count], after.unseen) for count in sorted(threats)]
    return [contrast.left_to_reply(after), *odds]


def _threats(contrast: Contrast, after: Candidate, unseen: Cards) -> dict[int, Cards]:
    """Maps n to the `unseen` cards with which the next player wins at least n cards that count.

    For scope, it maps 1 to the cards that score a scopa.
    """
    rules, counted = contrast.rules, contrast.stake.cards
    if contrast.is_scope:
        return {1: scoring_sweepers(rules, after.table, contrast.view.play_index + 1) & unseen}
    # A single card such as the settebello is also won by capturing with it.
    unseen_prize = counted & unseen if counted.bit_count() == 1 else 0
    if not unseen_prize and not counted & after.table:
        return {}
    threats: dict[int, Cards] = {}
    for taker, options in after.takes_among(unseen).items():
        for count in range(1, contrast.count(contrast.chosen_take(options)) + 1):
            threats[count] = threats.get(count, 0) | OF_VALUE[taker] & unseen
        if unseen_prize & OF_VALUE[taker]:
            threats[1] = unseen_prize
    return threats


def _exposed(contrast: Contrast, takers: Cards, count: int) -> Cards:
    after = contrast.poorer
    if contrast.is_scope:
        return after.table
    exposed = 0
    for taker, takes in after.takes.items():
        for take in takes:
            if takers & OF_VALUE[taker] and contrast.count(take) >= count:
                exposed |= take & contrast.stake.cards
    return exposed


def _takes_counting(contrast: Contrast, count: int) -> bool:
    """Whether the odds look no worse to a player who remembers no cards."""
    not_in_sight = DECK & ~(contrast.view.hand | contrast.view.table)
    chance, other_chance = (
        after.chance_held(_threats(contrast, after, not_in_sight).get(count, 0), not_in_sight)
        for after in (contrast.poorer, contrast.richer)
    )
    return chance <= other_chance + _GREATER_ODDS_WITHOUT_COUNTING
