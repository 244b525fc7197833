"""What a hint says of a move, in a player's words.

>>> from scopa_logs.game.cards import cards
>>> sweep = Observation(ObservationCode.LEAVES_SWEEP, cards("7C 7S 7B"), Whereabouts.OUT)
>>> observations_text([sweep])
'Leaves a scopa to a 7. There are 3 still out.'
"""

from collections.abc import Iterable
from typing import assert_never

from scopa_logs.analysis.hints.advice import Observation, ObservationCode, Whereabouts
from scopa_logs.game.awards import AWARDS
from scopa_logs.game.cards import COINS, SEVENS, Cards
from scopa_logs.reports.words.cards import all_of, any_of, listed
from scopa_logs.support.messages import and_list, tr, tr_noop, tr_plural

_WITHOUT_DETAILS = {
    ObservationCode.SCOPA: tr_noop("Makes a scopa."),
    ObservationCode.CLEARS_WITHOUT_SCOPA: tr_noop("Clears the table, which is no scopa here."),
    ObservationCode.TAKES_SETTEBELLO: tr_noop("Takes the settebello."),
    ObservationCode.BRINGS_SETTEBELLO_HOME: tr_noop("Brings the settebello home."),
    ObservationCode.TAKES_NOTHING: tr_noop("Takes nothing."),
    ObservationCode.PASSES_UP_SCOPA: tr_noop("Passes up a scopa."),
    ObservationCode.PASSES_UP_SETTEBELLO: tr_noop("Passes up a capture that wins the settebello."),
    ObservationCode.LEAVES_NO_SWEEP: tr_noop("Leaves no scopa."),
    ObservationCode.LEAVES_NO_CAPTURE: tr_noop("Leaves nothing that the next player can take."),
    ObservationCode.LEAVES_SETTEBELLO: tr_noop(
        "Leaves the settebello, which the next player cannot take."
    ),
    ObservationCode.LAYS_SAFE_CARD: tr_noop("The next player cannot take the laid card."),
}
# For an observation with the cards that could reply. Another sentence says where those are.
_THREATS = {
    ObservationCode.LEAVES_SWEEP: tr_noop("Leaves a scopa to {card}."),
    ObservationCode.LEAVES_SETTEBELLO: tr_noop("Leaves the settebello to {card}."),
    ObservationCode.LEAVES_SEVEN: tr_noop("Leaves a seven to {card}."),
    ObservationCode.LAYS_OPEN_CARD: tr_noop("The laid card is open to {card}."),
}


def observations_text(observations: Iterable[Observation]) -> str:
    return " ".join(map(_sentence, observations))


def _sentence(seen: Observation) -> str:
    if seen.whereabouts:
        threat = tr(_THREATS[seen.code], card=any_of(seen.cards))
        return f"{threat} {_where(seen.cards, seen.whereabouts)}"
    match seen.code:
        case ObservationCode.WINS_CARDS:
            return _winnings(seen.cards)
        case ObservationCode.SECURES_AWARD:
            return tr("Makes sure of {award}.", award=tr(AWARDS[seen.award].in_sentence))
        case ObservationCode.ADDS_POINTS:
            return tr(
                "Scores {points} for {award}.",
                points=seen.points,
                award=tr(AWARDS[seen.award].in_sentence),
            )
        case ObservationCode.TAKES_LEFTOVERS:
            return tr("As the last capture, it also gets {cards}.", cards=listed(seen.cards))
        case ObservationCode.SWEEPERS_ARE_GONE:
            return tr(
                "Only {card} could sweep what it leaves, and none is out.", card=any_of(seen.cards)
            )
        case ObservationCode.KEEPS_TAKER:
            return tr(
                "Keeps {cards}, which could win back the laid card.", cards=listed(seen.cards)
            )
        case ObservationCode.UNPAIRS:
            return tr("Unpairs {values} (spariglio).", values=all_of(seen.cards))
        case ObservationCode.PAIRS_AGAIN:
            return tr("Pairs {values} again.", values=all_of(seen.cards))
    return tr(_WITHOUT_DETAILS[seen.code])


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
