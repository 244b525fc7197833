"""The reasons of a hint, in a player's words.

>>> from scopa_logs.game.cards import cards
>>> facts_text([Fact(FactCode.LEAVES_SWEEP, cards("7C 7S 7B"), Whereabouts.OUT)])
'Leaves a scopa to a 7. There are 3 still out.'
"""

from collections.abc import Iterable
from typing import assert_never

from scopa_logs.analysis.advice import Fact, FactCode, Whereabouts
from scopa_logs.game.awards import AWARDS
from scopa_logs.game.cards import COINS, SEVENS, Cards
from scopa_logs.reports.words.cards import all_of, any_of, listed
from scopa_logs.support.messages import and_list, tr, tr_noop, tr_plural

_WITHOUT_DETAILS = {
    FactCode.SCOPA: tr_noop("Makes a scopa."),
    FactCode.CLEARS_WITHOUT_SCOPA: tr_noop("Clears the table, which is no scopa here."),
    FactCode.TAKES_SETTEBELLO: tr_noop("Takes the settebello."),
    FactCode.BRINGS_SETTEBELLO_HOME: tr_noop("Brings the settebello home."),
    FactCode.TAKES_NOTHING: tr_noop("Takes nothing."),
    FactCode.PASSES_UP_SCOPA: tr_noop("Passes up a scopa."),
    FactCode.PASSES_UP_SETTEBELLO: tr_noop("Passes up a capture that wins the settebello."),
    FactCode.LEAVES_NO_SWEEP: tr_noop("Leaves no scopa."),
    FactCode.LEAVES_NO_CAPTURE: tr_noop("Leaves nothing that the next player can take."),
    FactCode.LEAVES_SETTEBELLO: tr_noop(
        "Leaves the settebello, which the next player cannot take."
    ),
    FactCode.LAYS_SAFE_CARD: tr_noop("The next player cannot take the laid card."),
}
# For a fact with the cards that could reply. Another sentence says where those are.
_THREATS = {
    FactCode.LEAVES_SWEEP: tr_noop("Leaves a scopa to {card}."),
    FactCode.LEAVES_SETTEBELLO: tr_noop("Leaves the settebello to {card}."),
    FactCode.LEAVES_SEVEN: tr_noop("Leaves a seven to {card}."),
    FactCode.LAYS_OPEN_CARD: tr_noop("The laid card is open to {card}."),
}


def facts_text(facts: Iterable[Fact]) -> str:
    return " ".join(map(_sentence, facts))


def _sentence(fact: Fact) -> str:
    if fact.whereabouts:
        threat = tr(_THREATS[fact.code], card=any_of(fact.cards))
        return f"{threat} {_where(fact.cards, fact.whereabouts)}"
    match fact.code:
        case FactCode.WINS_CARDS:
            return _winnings(fact.cards)
        case FactCode.SECURES_AWARD:
            return tr("Makes sure of {award}.", award=tr(AWARDS[fact.award].in_sentence))
        case FactCode.ADDS_POINTS:
            return tr(
                "Scores {points} for {award}.",
                points=fact.points,
                award=tr(AWARDS[fact.award].in_sentence),
            )
        case FactCode.TAKES_LEFTOVERS:
            return tr("As the last capture, it also gets {cards}.", cards=listed(fact.cards))
        case FactCode.SWEEPERS_ARE_GONE:
            return tr(
                "Only {card} could sweep what it leaves, and none is out.", card=any_of(fact.cards)
            )
        case FactCode.KEEPS_TAKER:
            return tr(
                "Keeps {cards}, which could win back the laid card.", cards=listed(fact.cards)
            )
        case FactCode.UNPAIRS:
            return tr("Unpairs {values} (spariglio).", values=all_of(fact.cards))
        case FactCode.PAIRS_AGAIN:
            return tr("Pairs {values} again.", values=all_of(fact.cards))
    return tr(_WITHOUT_DETAILS[fact.code])


def _winnings(won: Cards) -> str:
    kinds = []
    if sevens := (won & SEVENS).bit_count():
        kinds.append(tr_plural("{count} seven", "{count} sevens", sevens))
    if coins := (won & COINS).bit_count():
        kinds.append(tr_plural("{count} coin", "{count} coins", coins))
    if not kinds:
        return tr_plural(
            "Wins {count} card, with no seven or coin.",
            "Wins {count} cards, with no seven or coin.",
            won.bit_count(),
        )
    return tr_plural(
        "Wins {count} card, with {kinds}.",
        "Wins {count} cards, with {kinds}.",
        won.bit_count(),
        kinds=and_list(kinds),
    )


def _where(cards: Cards, whereabouts: Whereabouts) -> str:
    count = cards.bit_count()
    match whereabouts:
        case Whereabouts.PERHAPS_OUT:
            return tr_plural("One may still be out.", "Up to {count} may still be out.", count)
        case Whereabouts.OUT:
            return tr_plural("One is still out.", "There are {count} still out.", count)
        case Whereabouts.ONE_HELD:
            return tr("One must be held by the next player.")
        case Whereabouts.ALL_HELD:
            return tr_plural(
                "{cards} is held by the next player.",
                "{cards} are held by the next player.",
                count,
                cards=listed(cards),
            )
        case _:
            assert_never(whereabouts)
