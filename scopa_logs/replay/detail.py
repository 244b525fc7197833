"""A score's `detail`: what each side scored for, as a paper scoresheet has it.

Every sequence here is by side.

>>> gino, rosa = Points(cards=1, settebello=1), Points(cards=1, scope=2)
>>> first_contradiction(Rules(), ["Gino", "Rosa"], [gino, rosa], points=[2, 3]).message
'Gino and Rosa are each given the cards, which only one side can win'
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from scopa_logs.game.awards import AWARDS, SCOPE, Each, Holding, Kind, Most, Run
from scopa_logs.game.cards import Cards, each_card
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import Points, most_scope, sole_leader
from scopa_logs.notation.events import MOST_IN_DETAIL, SideDetail
from scopa_logs.support.messages import all_of, tr_kept, tr_kept_plural

# The awards that go with one coin, and that coin's value.
_COIN_OF = {"settebello": 7, "rebello": 10}
_HALF_THE_COINS = 5
_SHORTEST_NAPOLA = 3


def points_as_written(written: SideDetail) -> Points:
    return Points({key: int(points) for key, points in written.items() if points})


def cards_shown(rules: Rules, detail: Points) -> Cards:
    """The cards that a side must have taken, to score as its detail says."""
    shown = 0
    for key, award in rules.awards.items():
        kind = award.kind
        if isinstance(kind, Run):
            shown |= sum(islice(each_card(kind.cards), detail[key]))
        elif isinstance(kind, Holding | Each) and detail[key] == award.most_points:
            shown |= kind.cards
    return shown


class Slip(NamedTuple):
    """What is wrong with a score's detail."""

    # The key to blame: `points`, or one of a side's detail.
    key: str
    message: str
    hint: str | None = None


def differences(
    sides: Sequence[str], claimed: Mapping[int, Points], counted: Sequence[Points]
) -> Iterator[Slip]:
    """Where the sides in `claimed` differ from the replay's count."""
    for key, most in MOST_IN_DETAIL.items():
        wrong = [side for side in claimed if claimed[side][key] != counted[side][key]]
        if most > 1:
            for side in wrong:
                yield _wrong_count(key, sides[side], claimed[side], counted[side])
        elif wrong:
            claimed_for = [sides[side] for side, detail in claimed.items() if detail[key]]
            message = tr_kept(
                "the score gives {award} to {claimed}, but the replay to {counted}",
                award=tr_kept(AWARDS[key].in_sentence),
                claimed=all_of(claimed_for) or tr_kept("nobody"),
                counted=all_of(_holders(key, sides, counted)) or tr_kept("nobody"),
            )
            yield Slip(key, message)


def _wrong_count(key: str, side: str, claimed: Points, counted: Points) -> Slip:
    if key == SCOPE:
        message = tr_kept_plural(
            "the score gives {side} {count:,} scopa, but the replay counts {counted}",
            "the score gives {side} {count:,} scope, but the replay counts {counted}",
            claimed[key],
            side=side,
            counted=counted[key],
        )
    else:
        message = tr_kept(
            "the score gives {side} {claimed} for {award}, but the replay counts {counted}",
            side=side,
            claimed=claimed[key],
            award=tr_kept(AWARDS[key].in_sentence),
            counted=counted[key],
        )
    return Slip(key, message)


def first_contradiction(
    rules: Rules, sides: Sequence[str], details: Sequence[Points], points: Sequence[int]
) -> Slip | None:
    """Why no deal of the cards can have given this score, if none can."""
    return next(_contradictions(rules, sides, details, points), None)


def _contradictions(
    rules: Rules, sides: Sequence[str], details: Sequence[Points], points: Sequence[int]
) -> Iterator[Slip]:
    """The sums come last: any other slip spoils them too, and says more."""
    for key in AWARDS:
        yield from _misplaced_award(rules, key, _holders(key, sides, details))
    for key, award in rules.awards.items():
        given = sum(detail[key] for detail in details)
        if isinstance(award.kind, Each) and given != award.most_points:
            message = tr_kept(
                "the sides are given {given} for {award}, but a round always has {due}",
                given=given,
                award=tr_kept(award.in_sentence),
                due=award.most_points,
            )
            yield Slip(key, message)
    coins_winners = _holders("coins", sides, details)
    for side, detail in zip(sides, details, strict=True):
        if detail["napola"]:
            yield from _impossible_napola(rules, side, detail)
            yield from _coins_against_napola(side, detail, coins_winners)
    yield from _awards_that_follow(rules, sides, details)
    if (scope := sum(detail[SCOPE] for detail in details)) > most_scope(rules):
        message = tr_kept(
            "the round has {scope} scope, but its cards allow at most {most}",
            scope=scope,
            most=most_scope(rules),
        )
        yield Slip("scope", message)
    for side, detail, claimed in zip(sides, details, points, strict=True):
        if detail.total() != claimed:
            message = tr_kept_plural(
                "{side} is given {count:,} point, but what was scored for adds up to {total}",
                "{side} is given {count:,} points, but what was scored for adds up to {total}",
                claimed,
                side=side,
                total=detail.total(),
            )
            yield Slip("points", message)


def _awards_that_follow(
    rules: Rules, sides: Sequence[str], details: Sequence[Points]
) -> Iterator[Slip]:
    """Where the cards that some points show decide another point, which went elsewhere."""
    for key, award in rules.awards.items():
        for side, detail in enumerate(details):
            if not detail[key] and _must_have_won(rules, award.kind, details, side):
                message = tr_kept(
                    "by the other points {side} has won {award}, but is not given it",
                    side=sides[side],
                    award=tr_kept(award.in_sentence),
                )
                yield Slip(key, message)


def _must_have_won(rules: Rules, kind: Kind, details: Sequence[Points], side: int) -> bool:
    measure = kind.measure(cards_shown(rules, details[side]))
    if isinstance(kind, Holding):
        return measure > 0
    if not isinstance(kind, Most):
        return False
    for key, award in rules.awards.items():
        # Points for each of the same cards give every side's number of them.
        if isinstance(award.kind, Each) and award.kind.cards == kind.cards:
            return sole_leader([detail[key] for detail in details]) == side
    return 2 * measure > kind.cards.bit_count()


def _holders(key: str, sides: Sequence[str], details: Sequence[Points]) -> list[str]:
    return [side for side, detail in zip(sides, details, strict=True) if detail[key]]


def _misplaced_award(rules: Rules, key: str, holders: Sequence[str]) -> Iterator[Slip]:
    award = AWARDS[key]
    if len(holders) > 1 and not isinstance(award.kind, Each):
        message = tr_kept(
            "{sides} are each given {award}, which only one side can win",
            sides=all_of(holders),
            award=tr_kept(AWARDS[key].in_sentence),
        )
        yield Slip(
            key, message, tr_kept("if it was level, nobody scores") if award.is_contest else None
        )
    elif holders and key not in rules.awards:
        message = tr_kept(
            "{side} is given {award}, which does not score under these rules",
            side=holders[0],
            award=tr_kept(AWARDS[key].in_sentence),
        )
        yield Slip(key, message, tr_kept("if it does at your table, set {option}=true", option=key))
    elif not holders and award.least_points == 1 and key in rules.awards:
        message = tr_kept(
            "nobody is given {award}, but one side always takes it",
            award=tr_kept(AWARDS[key].in_sentence),
        )
        yield Slip(key, message)


def _impossible_napola(rules: Rules, side: str, detail: Points) -> Iterator[Slip]:
    """A napola of N is the coins from the ace to N, and not the next."""
    length = detail["napola"]
    if length < _SHORTEST_NAPOLA:
        message = tr_kept(
            "{side} is given a napola of {length}, but a napola scores 3 to 10",
            side=side,
            length=length,
        )
        yield Slip("napola", message, tr_kept("write its points: the 1, 2 and 3 of coins score 3"))
    for key, coin in _COIN_OF.items():
        has_coin = detail[key]
        if length >= coin and not has_coin and key in rules.awards:
            message = tr_kept(
                "a napola of {length} includes {award}, which {side} is not given",
                length=length,
                award=tr_kept(AWARDS[key].in_sentence),
                side=side,
            )
            yield Slip("napola", message)
        elif length == coin - 1 and has_coin:
            message = tr_kept(
                "{side} is given a napola of {length} and {award}, which would make it longer",
                side=side,
                length=length,
                award=tr_kept(AWARDS[key].in_sentence),
            )
            yield Slip("napola", message)


def _coins_against_napola(side: str, detail: Points, winners: Sequence[str]) -> Iterator[Slip]:
    """Six coins win the point, and five cannot lose it."""
    beyond_napola = [key for key, coin in _COIN_OF.items() if coin > detail["napola"]]
    coins = detail["napola"] + sum(detail[key] for key in beyond_napola)
    if detail["coins"] or coins < _HALF_THE_COINS:
        return
    if winners or coins > _HALF_THE_COINS:
        message = tr_kept(
            "the coins go to {winner}, but with the napola {side} has at least {coins} of the 10",
            winner=all_of(winners) or tr_kept("nobody"),
            side=side,
            coins=coins,
        )
        yield Slip("coins", message)
