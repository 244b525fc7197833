"""The facts of a reason, in a player's words. A sentence about a move names that move.

>>> from scopa_logs.game.cards import cards
>>> facts = [Winnings("coins", 0, cards("1D 6D")), Race("coins", 3, 4, 3, 2)]
>>> facts_in_words(facts, played="2B", best="7Sx1D+6D")
'7Sx1D+6D wins 2 coins, and 2B none. So far this side has 3 coins against 4, with 3 to come.'
"""

from collections.abc import Sequence
from typing import NamedTuple, assert_never

from scopa_logs.analysis.facts import (
    Bait,
    Chances,
    Clincher,
    Cost,
    Ending,
    Fact,
    Follower,
    FollowUp,
    LastCapture,
    Napola,
    Opening,
    OtherHand,
    Outcome,
    Pairs,
    Parting,
    PassedScopa,
    PlaysToScore,
    Race,
    ReasonCode,
    Reply,
    Reserve,
    Setup,
    SpentAce,
    Unsure,
    Untested,
    WeakerMove,
    Winnings,
)
from scopa_logs.analysis.verdicts import NEXT_PLAYER, Decision
from scopa_logs.game.awards import AWARDS, SCOPE
from scopa_logs.game.cards import OF_VALUE, Cards, format_cards
from scopa_logs.reports.words.cards import all_of, any_of, either, listed
from scopa_logs.stats.listings import ListedPosition
from scopa_logs.stats.summary import Example
from scopa_logs.support.language import in_english
from scopa_logs.support.messages import and_list, tr, tr_noop, tr_plural

# A cost or a gain is always named if it is this share of all the costs together.
_LEAST_SHARE_NAMED = 0.25
# Awards for which any card of a kind is as good as another, so that a number says enough.
_COUNTED = ("cards", "coins", "coin_points")
_SINGLE_CARDS = ("settebello", "rebello")
_WEAKER_MOVES = {
    ReasonCode.WRONG_CAPTURE: tr_noop("{best} is the stronger capture."),
    ReasonCode.PASSED_CAPTURE: tr_noop("{best} was there to be taken."),
    ReasonCode.HASTY_CAPTURE: tr_noop("Waiting with {best} is better than capturing."),
    ReasonCode.WRONG_DISCARD: tr_noop("{best} is the better card to lay down."),
}
_FOLLOW_UPS = {
    Follower.MOVER: tr_noop(
        "After {move}, {chance} of the time {player} captures with {card}, "
        "and taking {take} leaves {prize} to {takers}, kept in hand."
    ),
    Follower.MOVER_AFTER_DEAL: tr_noop(
        "After {move}, {chance} of the time {player} captures with {card}, "
        "and taking {take} leaves {prize} to this side, if the new hand has {takers}."
    ),
    Follower.PARTNER: tr_noop(
        "After {move}, {chance} of the time {player} captures with {card}, "
        "and taking {take} leaves {prize} to a partner who holds {takers}."
    ),
    Follower.RIVAL: tr_noop(
        "After {move}, {chance} of the time {player} captures with {card}, "
        "and taking {take} leaves {prize} to a third player who holds {takers}."
    ),
}
_BAITS_FOR_A_SCOPA = {
    Follower.MOVER: tr_noop("After {move}, {takers} in hand sweeps if {player} lays {laid}."),
    Follower.MOVER_AFTER_DEAL: tr_noop(
        "After {move}, this side's new hand may sweep if {player} lays {laid}."
    ),
    Follower.PARTNER: tr_noop("After {move}, the partner may sweep if {player} lays {laid}."),
    Follower.RIVAL: tr_noop("After {move}, a third player may sweep if {player} lays {laid}."),
}


class _PairsWording(NamedTuple):
    spoilt: str
    mended: str
    why: str


_PAIRS_FOR_DEALER = _PairsWording(
    spoilt=tr_noop("{played} unpairs {values} (spariglio)."),
    mended=tr_noop("{best} pairs {values} again."),
    why=tr_noop(
        "Pairs favour this side, which dealt: it gets the last capture {chance_after_best} "
        "of the time after {best}, and {chance} after {played}."
    ),
)
_PAIRS_FOR_OTHERS = _PairsWording(
    spoilt=tr_noop("{played} pairs {values} again."),
    mended=tr_noop("{best} unpairs {values} (spariglio)."),
    why=tr_noop(
        "Pairs favour the dealer, so this side wants them broken: it gets the last capture "
        "{chance_after_best} of the time after {best}, and {chance} after {played}."
    ),
)


def facts_in_words(facts: Sequence[Fact], played: str, best: str) -> str:
    """NEXT_PLAYER stands in the sentences for a name."""
    # How a race stands tells nothing of where the loss lies.
    told = {getattr(fact, "award", None) for fact in facts if not isinstance(fact, Race)}
    if any(isinstance(fact, PassedScopa) and fact.sweep == best for fact in facts):
        told.add(SCOPE)
    return " ".join(filter(None, (_in_words(fact, played, best, told) for fact in facts)))


def _in_words(fact: Fact, played: str, best: str, told: set[str | None]) -> str:
    match fact:
        case PassedScopa():
            return _passed_scopa(fact, played, best)
        case Winnings():
            return _winnings(fact, played, best)
        case Clincher():
            return _clincher(fact, best)
        case Opening():
            return _opening(fact, other=played if fact.move == best else best)
        case Setup():
            return _setup(fact, best)
        case FollowUp():
            return _follow_up(fact)
        case Bait():
            return _bait(fact)
        case Parting():
            return _parting(fact, played, best)
        case Reserve():
            return _reserve(fact, best)
        case SpentAce():
            return tr(
                "{best} keeps {card}, an ace that can take a whole table later.",
                best=best,
                card=listed(fact.card),
            )
        case Pairs():
            return _pairs(fact, played, best)
        case LastCapture():
            return _last_capture(fact, played, best)
        case Ending():
            return _ending(fact, played, best)
        case Outcome():
            return _outcome(fact, played, best)
        case OtherHand():
            return _holds(fact.cards)
        case Race():
            return _race(fact)
        case Napola():
            return _napola(fact)
        case Reply():
            return _reply(fact, played)
        case Cost():
            return _cost(fact, played, told)
        case WeakerMove():
            return tr(_WEAKER_MOVES[ReasonCode(fact.code)], best=best)
        case PlaysToScore():
            return _plays_to_score(fact, played, best)
        case Chances():
            return _chances(fact, played, best)
        case Untested():
            return tr(
                "The judge prefers {best}, but has not been tested under these rules, "
                "so it does not blame {played}.",
                played=played,
                best=best,
            )
        case Unsure():
            return tr(
                "The judge is unsure whether {best} is better, so no points are counted as lost.",
                best=best,
            )
        case _:
            assert_never(fact)


def _percent(chance: float) -> str:
    """Only a certainty is 100%, and only an impossibility 0%."""
    if 0 < chance < 1:
        chance = min(max(chance, 0.01), 0.99)
    return f"{chance:.0%}"


def _award_name(award: str) -> str:
    return tr("scopa points") if award == SCOPE else tr(AWARDS[award].in_sentence)


def _counted(award: str, count: int) -> str:
    """So many of the cards in an award's race."""
    if award == "cards":
        return tr_plural("{count} card", "{count} cards", count)
    if award in _COUNTED:
        return tr_plural("{count} coin", "{count} coins", count)
    return tr_plural("{count} seven", "{count} sevens", count)


def _prize(award: str, cards: Cards) -> str:
    """`a scopa`, `the settebello`, `2 coins`, `6C (for the primiera)`."""
    if award == SCOPE:
        return tr("a scopa")
    if award in _COUNTED:
        return _counted(award, cards.bit_count())
    return _for_award(award, listed(cards))


def _for_award(award: str, cards: str) -> str:
    if award in _SINGLE_CARDS:
        return _award_name(award)
    return tr("{cards} (for {award})", cards=cards, award=_award_name(award))


def _passed_scopa(fact: PassedScopa, played: str, best: str) -> str:
    if fact.sweep == best:
        return tr("{best} sweeps the table for a scopa.", best=best)
    sentence = tr_noop("{played} and {best} both pass up the scopa {sweep}.")
    return tr(sentence, played=played, best=best, sweep=fact.sweep)


def _winnings(fact: Winnings, played: str, best: str) -> str:
    award, by_played, by_best = fact.award, fact.by_played, fact.by_best
    if award == SCOPE:
        return tr("{played} makes a scopa, which counts against this side.", played=played)
    if by_played.bit_count() > by_best.bit_count():
        more, less = by_played, by_best
        if less:
            sentence = tr_noop("{played} brings in {prize}, and {best} only {less}.")
        else:
            sentence = tr_noop("{played} brings in {prize}, which {best} avoids.")
    else:
        more, less = by_best, by_played
        if less:
            sentence = tr_noop("{best} wins {prize}, and {played} only {less}.")
        elif award in _COUNTED:
            sentence = tr_noop("{best} wins {prize}, and {played} none.")
        else:
            sentence = tr_noop("{best} wins {prize}.")
    return tr(
        sentence,
        played=played,
        best=best,
        prize=_prize(award, more),
        less=less.bit_count() if award in _COUNTED else listed(less),
    )


def _clincher(fact: Clincher, best: str) -> str:
    award = _award_name(fact.award)
    if fact.points:
        return tr(
            "So {best} scores {points} for {award}.", best=best, points=fact.points, award=award
        )
    return tr("So {best} makes sure of {award}.", best=best, award=award)


def _table_left(fact: Opening) -> str:
    move, takers = fact.move, any_of(fact.takers)
    if fact.award == SCOPE:
        table = format_cards(fact.exposed, "+")
        return tr(
            "{move} leaves {table}, which {takers} sweeps.", move=move, table=table, takers=takers
        )
    if not fact.exposed:
        return tr("{move} leaves a capture for the {card}.", move=move, card=listed(fact.takers))
    return tr("{move} leaves {prize} to {takers}.", move=move, prize=_at_risk(fact), takers=takers)


def _at_risk(fact: Opening) -> str:
    if fact.award in _COUNTED and fact.at_once > 1:
        return tr("{cards} at once", cards=_counted(fact.award, fact.at_once))
    if fact.award == "cards":
        return tr("a capture")
    if fact.award in _COUNTED:
        return tr("a coin ({cards})", cards=either(fact.exposed))
    if fact.at_once == fact.exposed.bit_count():
        return _prize(fact.award, fact.exposed)
    if fact.at_once == 1:
        return _for_award(fact.award, either(fact.exposed))
    some = tr("{count} of {cards}", count=fact.at_once, cards=listed(fact.exposed))
    return _for_award(fact.award, some)


def _opening(fact: Opening, other: str) -> str:
    sentences = [_table_left(fact)]
    if fact.all_held:
        sentences.append(_holds(fact.takers))
    elif not fact.as_searched:
        sentences.append(_odds(fact))
    sentences.append(_as_searched(fact, other) if fact.as_searched else _other_odds(fact, other))
    return " ".join(sentences)


def _odds(fact: Opening) -> str:
    count = fact.takers.bit_count()
    if fact.chance == 1:
        return tr(
            "{count} such cards are still out, and one of them must be held by {player}.",
            count=count,
            player=NEXT_PLAYER,
        )
    return tr_plural(
        "Only {cards} is still out, and {player} has it {chance} of the time.",
        "{count} such cards are still out, so {player} has one {chance} of the time.",
        count,
        cards=listed(fact.takers),
        player=NEXT_PLAYER,
        chance=_percent(fact.chance),
    )


def _as_searched(fact: Opening, other: str) -> str:
    return tr(
        "The judge expects such a reply {chance} of the time after {move}, "
        "and {other_chance} after {other}.",
        move=fact.move,
        chance=_percent(fact.chance),
        other=other,
        other_chance=_percent(fact.other_chance),
    )


def _holds(cards: Cards) -> str:
    return tr_plural(
        "{cards} is held by {player}.",
        "{cards} are held by {player}.",
        cards.bit_count(),
        cards=listed(cards),
        player=NEXT_PLAYER,
    )


def _other_odds(fact: Opening, other: str) -> str:
    if fact.award == SCOPE and fact.other_chance:
        sentence = tr_noop("{move} cuts the chance of a scopa to {chance}.")
    elif fact.award == SCOPE:
        # Under some rules an ace could still clear the table, for no point.
        sentence = tr_noop("After {move} no card that is out makes a scopa.")
    elif fact.other_chance:
        sentence = tr_noop("{move} cuts the chance of such a capture to {chance}.")
    else:
        sentence = tr_noop("{move} leaves no such capture.")
    return tr(sentence, move=other, chance=_percent(fact.other_chance))


def _setup(fact: Setup, best: str) -> str:
    if fact.move == best:
        sentence = tr_noop("{move} prepares {capture} for the next turn, which would win {prize}.")
    else:
        sentence = tr_noop(
            "After {move}, this side may have to go on with {capture}, and take {prize}."
        )
    return tr(sentence, move=fact.move, capture=fact.capture, prize=_prize(fact.award, fact.prize))


def _follow_up(fact: FollowUp) -> str:
    follower = Follower(fact.follower)
    return tr(
        _FOLLOW_UPS[follower],
        move=fact.move,
        player=NEXT_PLAYER,
        card=any_of(OF_VALUE[fact.reply]),
        chance=_percent(fact.chance),
        take=format_cards(fact.take, "+"),
        prize=tr("a capture") if fact.award == "cards" else _prize(fact.award, fact.prize),
        takers=either(fact.takers) if follower == Follower.MOVER else any_of(fact.takers),
    )


def _bait(fact: Bait) -> str:
    if fact.award == SCOPE:
        sentence = _BAITS_FOR_A_SCOPA[Follower(fact.follower)]
    elif fact.award in _SINGLE_CARDS:
        sentence = tr_noop(
            "After {move}, {takers} in hand brings in {award} if {player} lays {laid}."
        )
    else:
        sentence = tr_noop(
            "After {move}, {takers} in hand brings in more for {award} if {player} lays {laid}."
        )
    return tr(
        sentence,
        move=fact.move,
        takers=either(fact.takers),
        award=_award_name(fact.award),
        player=NEXT_PLAYER,
        laid=any_of(fact.laid) if fact.is_any_suit else either(fact.laid),
    )


def _parting(fact: Parting, played: str, best: str) -> str:
    if fact.award in _COUNTED:
        prize = tr("a coin")
    elif fact.award in _SINGLE_CARDS:
        prize = _award_name(fact.award)
    else:
        prize = tr("a card for {award}", award=_award_name(fact.award))
    if fact.move == best:
        sentence = tr_noop("Laying {best} gets rid of {prize}, which {played} keeps in hand.")
    else:
        sentence = tr_noop("Laying {played} gives up {prize}, which {best} keeps in hand.")
    return tr(sentence, played=played, best=best, prize=prize)


def _reserve(fact: Reserve, best: str) -> str:
    return tr(
        "{best} keeps {card}, which can wait to take {prey}, still out.",
        best=best,
        card=listed(fact.card),
        prey=_for_award(fact.award, either(fact.prey)),
    )


def _pairs(fact: Pairs, played: str, best: str) -> str:
    wording = _PAIRS_FOR_DEALER if fact.is_dealers_side else _PAIRS_FOR_OTHERS
    sentences = []
    if fact.spoilt:
        sentences.append(tr(wording.spoilt, played=played, values=all_of(fact.spoilt)))
    if fact.mended:
        sentences.append(tr(wording.mended, best=best, values=all_of(fact.mended)))
    return " ".join([*sentences, _with_chances(wording.why, fact, played, best)])


def _with_chances(
    sentence: str, fact: Pairs | LastCapture | Chances, played: str, best: str
) -> str:
    return tr(
        sentence,
        played=played,
        best=best,
        chance=_percent(fact.chance),
        chance_after_best=_percent(fact.chance_after_best),
    )


def _last_capture(fact: LastCapture, played: str, best: str) -> str:
    if (fact.chance, fact.chance_after_best) == (0, 1):
        sentence = tr_noop("{best} keeps the last capture, and with it what is left on the table.")
    else:
        sentence = tr_noop(
            "After {best} this side gets the last capture, and with it what is left on the table, "
            "{chance_after_best} of the time, against {chance} after {played}."
        )
    return _with_chances(sentence, fact, played, best)


def _ending(fact: Ending, played: str, best: str) -> str:
    sentences = [_holds(fact.other_hand)]
    for move, line in ((best, fact.after_best), (played, fact.after_played)):
        rest = ", ".join(line[1:])
        sentences.append(tr("After {move}, best play runs {moves}.", move=move, moves=rest))
    return " ".join(sentences)


def _outcome(fact: Outcome, played: str, best: str) -> str:
    own, rival = fact.after_played
    own_after_best, rival_after_best = fact.after_best
    return tr(
        "After {played} this side ends with {own} against {rival}, "
        "and after {best} with {own_after_best} against {rival_after_best}.",
        played=played,
        own=_counted(fact.award, own),
        rival=rival,
        best=best,
        own_after_best=own_after_best,
        rival_after_best=rival_after_best,
    )


def _race(fact: Race) -> str:
    if not fact.to_come:
        sentence = tr_noop("This side has {own} against {rival}, and none is left.")
    elif fact.sides > 2:
        sentence = tr_noop(
            "So far this side has {own} and no rival more than {rival}, with {to_come} to come."
        )
    else:
        sentence = tr_noop("So far this side has {own} against {rival}, with {to_come} to come.")
    return tr(sentence, own=_counted(fact.award, fact.own), rival=fact.rival, to_come=fact.to_come)


def _napola(fact: Napola) -> str:
    if not fact.rivals:
        return tr("Towards the napola, this side has {cards}.", cards=listed(fact.own))
    return tr("Towards the napola, a rival has {cards}.", cards=listed(fact.rivals))


def _reply(fact: Reply, played: str) -> str:
    return tr(
        "After {played}, {chance} of the time {player} captures with {card}, "
        "which can take {take}.",
        played=played,
        player=NEXT_PLAYER,
        card=any_of(OF_VALUE[fact.value]),
        chance=_percent(fact.chance),
        take=format_cards(fact.take, "+"),
    )


def _plays_to_score(fact: PlaysToScore, played: str, best: str) -> str:
    return tr(
        "{played} gives up margin, but wins the game this round {wins} of the time, "
        "against {wins_after_best} after {best}.",
        played=played,
        wins=_percent(fact.wins),
        wins_after_best=_percent(fact.wins_after_best),
        best=best,
    )


def _chances(fact: Chances, played: str, best: str) -> str:
    if (fact.chance, fact.chance_after_best) == (0, 1):
        sentence = tr_noop("{played} loses the game, and {best} wins it.")
    elif fact.chance == 0:
        sentence = tr_noop(
            "{played} loses the game, and {best} wins it {chance_after_best} of the time."
        )
    elif fact.chance_after_best == 1:
        sentence = tr_noop("{best} wins the game, and {played} only {chance} of the time.")
    else:
        sentence = tr_noop(
            "After {played} this side wins the game {chance} of the time, "
            "against {chance_after_best} after {best}."
        )
    words = _with_chances(sentence, fact, played, best)
    if not fact.gives_up_points:
        return words
    why = tr("{best} scores no more in this round on average, but suits the score.", best=best)
    return " ".join([words, why])


def _cost(fact: Cost, played: str, told: set[str | None]) -> str:
    """Where the loss lies, unless the other sentences have `told` of just those awards."""
    losses = fact.by_award
    largest_first = sorted(losses, key=lambda award: -abs(losses[award]))
    costly = [award for award in largest_first if losses[award] > 0]
    if not costly:
        return ""
    total = sum(losses[award] for award in costly)
    named: list[str] = []
    for award in costly:
        is_most_named = sum(losses[earlier] for earlier in named) > total / 2
        if not is_most_named or losses[award] >= _LEAST_SHARE_NAMED * total:
            named.append(award)

    costs = and_list([_award_name(award) for award in named])
    gainful = [award for award in largest_first if -losses[award] >= _LEAST_SHARE_NAMED * total]
    if gainful:
        # A move that is graded by the chance of winning may gain more points than it loses.
        if sum(losses.values()) > 0:
            sentence = tr_noop("{played} gains in {gains}, but loses more in {costs}.")
        else:
            sentence = tr_noop("{played} gains in {gains}, but loses in {costs}.")
        gains = and_list([_award_name(award) for award in gainful])
        return tr(sentence, played=played, gains=gains, costs=costs)
    if told.issuperset(named):
        return ""
    if named == costly:
        return tr("{played} loses in {costs}.", played=played, costs=costs)
    return tr("{played} loses mainly in {costs}.", played=played, costs=costs)


# A decision's explanation, as the archive keeps it and as it is shown.
#
# It is worded from its facts each time. The stored words serve SQL, exports and earlier grades.


def explained(decision: Decision) -> Decision:
    """The decision with its explanation in English, ready for the archive."""
    if decision.facts is None:
        return decision
    with in_english():
        return decision._replace(
            explanation=facts_in_words(decision.facts, decision.played, decision.best)
        )


def position_explanation(position: ListedPosition | Example) -> str | None:
    if not (position.facts and position.best and position.next_player):
        return position.explanation
    words = facts_in_words(position.facts, position.played, position.best)
    return words.replace(NEXT_PLAYER, position.next_player)


def full_explanation(decision: Decision, next_player: str) -> str:
    """A decision's explanation as a review shows it: with the name, and with what followed."""
    words = decision.explanation
    if decision.facts:
        words = facts_in_words(decision.facts, decision.played, decision.best)
    if not words:
        return ""
    sentences = [words.replace(NEXT_PLAYER, next_player)]
    if decision.punished:
        sentences.append(tr("{played} was punished.", played=decision.played))
    elif decision.punished is not None:
        sentences.append(tr("{played} went unpunished.", played=decision.played))
    if decision.counting:
        sentences.append(tr("One had to count cards to see the difference."))
    return " ".join(sentences)
