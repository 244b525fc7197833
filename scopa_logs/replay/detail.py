"""A score's `detail`: what each side scored for, as a paper scoresheet has it.

Every sequence here is by side.

>>> gino, rosa = Detail(cards=1, settebello=1), Detail(cards=1, scope=2)
>>> first_contradiction(Rules(), ["Gino", "Rosa"], [gino, rosa], points=[2, 3]).message
'Gino and Rosa are each given the cards, which only one side can win'
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple, Self

from scopa_logs.game.cards import REBELLO, Cards
from scopa_logs.game.rules import Rules
from scopa_logs.game.scoring import SHORTEST_NAPOLA, Points, most_scope, napola_of
from scopa_logs.notation.events import SideDetail
from scopa_logs.support.messages import and_list, tr, tr_noop, tr_plural

# What only one side can score for, by its key.
_AWARDS = {
    "cards": tr_noop("the cards"),
    "coins": tr_noop("the coins"),
    "settebello": tr_noop("the settebello"),
    "primiera": tr_noop("the primiera"),
    "napola": tr_noop("the napola"),
    "rebello": tr_noop("the rebello"),
}
# The awards that exist only under the rule option of the same name.
_OPTIONAL_AWARDS = ("napola", "rebello")
# The awards that go with one card, and that coin's value.
_COIN_OF = {"settebello": 7, "rebello": 10}
_HALF_THE_COINS = 5


class Detail(NamedTuple):
    """A side's points under each key of `detail`."""

    cards: int = 0
    coins: int = 0
    settebello: int = 0
    primiera: int = 0
    scope: int = 0
    napola: int = 0
    rebello: int = 0

    @classmethod
    def as_written(cls, written: SideDetail) -> Self:
        return cls(
            cards=int(written.get("cards", False)),
            coins=int(written.get("coins", False)),
            settebello=int(written.get("settebello", False)),
            primiera=int(written.get("primiera", False)),
            scope=written.get("scope", 0),
            napola=written.get("napola", 0),
            rebello=int(written.get("rebello", False)),
        )

    @classmethod
    def as_counted(cls, rules: Rules, pile: Cards, points: Points) -> Self:
        return cls(
            cards=points.cards,
            coins=points.coins,
            settebello=points.settebello,
            primiera=points.primiera,
            scope=points.scope,
            napola=napola_of(pile) if rules.napola else 0,
            rebello=1 if rules.rebello and pile & REBELLO else 0,
        )

    @property
    def points(self) -> Points:
        return Points(
            cards=self.cards,
            coins=self.coins,
            settebello=self.settebello,
            primiera=self.primiera,
            extras=self.napola + self.rebello,
            scope=self.scope,
        )


class Slip(NamedTuple):
    """What is wrong with a score's detail."""

    # The key to blame: `points`, or one of a side's detail.
    key: str
    message: str
    hint: str | None = None


def differences(
    sides: Sequence[str], claimed: Mapping[int, Detail], counted: Sequence[Detail]
) -> Iterator[Slip]:
    """Where the sides in `claimed` differ from the replay's count."""
    for key in Detail._fields:
        wrong = [
            side for side in claimed if getattr(claimed[side], key) != getattr(counted[side], key)
        ]
        if key in ("scope", "napola"):
            for side in wrong:
                yield _wrong_count(key, sides[side], claimed[side], counted[side])
        elif wrong:
            named = [sides[side] for side, detail in claimed.items() if getattr(detail, key)]
            message = tr(
                "the score gives {award} to {claimed}, but the replay to {counted}",
                award=tr(_AWARDS[key]),
                claimed=and_list(named) or tr("nobody"),
                counted=and_list(_holders(key, sides, counted)) or tr("nobody"),
            )
            yield Slip(key, message)


def _wrong_count(key: str, side: str, claimed: Detail, counted: Detail) -> Slip:
    if key == "scope":
        message = tr_plural(
            "the score gives {side} {count:,} scopa, but the replay counts {counted}",
            "the score gives {side} {count:,} scope, but the replay counts {counted}",
            claimed.scope,
            side=side,
            counted=counted.scope,
        )
    else:
        message = tr(
            "the score gives {side} {claimed} for the napola, but the replay counts {counted}",
            side=side,
            claimed=claimed.napola,
            counted=counted.napola,
        )
    return Slip(key, message)


def first_contradiction(
    rules: Rules, sides: Sequence[str], details: Sequence[Detail], points: Sequence[int]
) -> Slip | None:
    """Why no deal of the cards can have given this score, if none can."""
    return next(_contradictions(rules, sides, details, points), None)


def _contradictions(
    rules: Rules, sides: Sequence[str], details: Sequence[Detail], points: Sequence[int]
) -> Iterator[Slip]:
    """The sums come last: any other slip spoils them too, and says more."""
    for key in _AWARDS:
        yield from _misplaced_award(rules, key, _holders(key, sides, details))
    coins_winners = _holders("coins", sides, details)
    for side, detail in zip(sides, details, strict=True):
        if detail.napola:
            yield from _impossible_napola(rules, side, detail)
            yield from _coins_against_napola(side, detail, coins_winners)
    if (scope := sum(detail.scope for detail in details)) > most_scope(rules):
        message = tr(
            "the round has {scope} scope, but its cards allow at most {most}",
            scope=scope,
            most=most_scope(rules),
        )
        yield Slip("scope", message)
    for side, detail, claimed in zip(sides, details, points, strict=True):
        if detail.points.total != claimed:
            message = tr_plural(
                "{side} is given {count:,} point, but what was scored for adds up to {total}",
                "{side} is given {count:,} points, but what was scored for adds up to {total}",
                claimed,
                side=side,
                total=detail.points.total,
            )
            yield Slip("points", message)


def _holders(key: str, sides: Sequence[str], details: Sequence[Detail]) -> list[str]:
    return [side for side, detail in zip(sides, details, strict=True) if getattr(detail, key)]


def _is_played(rules: Rules, key: str) -> bool:
    return key not in _OPTIONAL_AWARDS or getattr(rules, key)


def _misplaced_award(rules: Rules, key: str, holders: Sequence[str]) -> Iterator[Slip]:
    if len(holders) > 1:
        message = tr(
            "{sides} are each given {award}, which only one side can win",
            sides=and_list(holders),
            award=tr(_AWARDS[key]),
        )
        can_be_level = key in ("cards", "coins", "primiera")
        yield Slip(key, message, tr("if it was level, nobody scores") if can_be_level else None)
    elif holders and not _is_played(rules, key):
        message = tr(
            "{side} is given {award}, which does not score under these rules",
            side=holders[0],
            award=tr(_AWARDS[key]),
        )
        yield Slip(key, message, tr("if it does at your table, set {option}=true", option=key))
    elif not holders and key in _COIN_OF and _is_played(rules, key):
        message = tr(
            "nobody is given {award}, but one side always takes it", award=tr(_AWARDS[key])
        )
        yield Slip(key, message)


def _impossible_napola(rules: Rules, side: str, detail: Detail) -> Iterator[Slip]:
    """A napola of N is the coins from the ace to N, and not the next."""
    length = detail.napola
    if length < SHORTEST_NAPOLA:
        message = tr(
            "{side} is given a napola of {length}, but a napola scores 3 to 10",
            side=side,
            length=length,
        )
        yield Slip("napola", message, tr("write its points: the 1, 2 and 3 of coins score 3"))
    for key, coin in _COIN_OF.items():
        has_coin = getattr(detail, key)
        if length >= coin and not has_coin and _is_played(rules, key):
            message = tr(
                "a napola of {length} includes {award}, which {side} is not given",
                length=length,
                award=tr(_AWARDS[key]),
                side=side,
            )
            yield Slip("napola", message)
        elif length == coin - 1 and has_coin:
            message = tr(
                "{side} is given a napola of {length} and {award}, which would make it longer",
                side=side,
                length=length,
                award=tr(_AWARDS[key]),
            )
            yield Slip("napola", message)


def _coins_against_napola(side: str, detail: Detail, winners: Sequence[str]) -> Iterator[Slip]:
    """Six coins win the point, and five cannot lose it."""
    beyond_napola = [key for key, coin in _COIN_OF.items() if coin > detail.napola]
    coins = detail.napola + sum(getattr(detail, key) for key in beyond_napola)
    if detail.coins or coins < _HALF_THE_COINS:
        return
    if winners or coins > _HALF_THE_COINS:
        message = tr(
            "the coins go to {winner}, but with the napola {side} has at least {coins} of the 10",
            winner=and_list(winners) or tr("nobody"),
            side=side,
            coins=coins,
        )
        yield Slip("coins", message)
