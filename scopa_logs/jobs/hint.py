"""Reading a remembered position from the flags of `hint`."""

from collections.abc import Sequence
from dataclasses import dataclass

from scopa_logs.analysis.hints.memory import Memory, Pile
from scopa_logs.analysis.hints.recollection import Recollection, recollect
from scopa_logs.game.cards import Cards
from scopa_logs.game.rules import Rules
from scopa_logs.notation.cards.spellings import card_sets
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rules_text import rules_for_play
from scopa_logs.notation.typed_values import bare_score
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr
from scopa_logs.support.text import quoted

# At the end of a pile: it has more cards, which are not remembered. macOS types it as one sign.
_AND_MORE = ("...", "…")
# Windows PowerShell drops an empty argument, so there must be a word for it.
_NO_CARDS = ("none", "empty", "-")
_SEATS = {"me": 0, "next": 1, "previous": -1}


@dataclass(frozen=True)
class TypedPosition:
    """Each field is a flag, as it was typed."""

    hand: str | None = None
    table: str | None = None
    ours: str | None = None
    theirs: Sequence[str] = ()
    last_capture: str | None = None
    score: str | None = None
    scope: str | None = None
    dealer: str | None = None
    stock: int | None = None
    round_number: int | None = None
    player_count: int | None = None


def read_position(typed: TypedPosition, options: ReadOptions) -> Recollection:
    """Raises a ScopaError if it cannot be read, or is impossible."""
    if typed.hand is None or typed.table is None:
        raise ScopaError(tr("a position needs both --hand and --table, which may be none"))
    spec = options.default_rules or "classic"
    rules = rules_for_play(spec, typed.player_count)
    typed_piles = _piles_by_side(typed, rules)
    hand, table, *in_piles = _read_cards(
        [typed.hand, typed.table, *map(_without_dots, typed_piles)], options
    )
    piles = [
        Pile(cards, is_whole=not text.rstrip().endswith(_AND_MORE))
        for cards, text in zip(in_piles, typed_piles, strict=True)
    ]
    memory = Memory(
        rules=rules,
        hand=hand,
        table=table,
        piles=tuple(piles),
        scope=_by_side("--scope", typed.scope, rules),
        totals=_by_side("--score", typed.score, rules),
        last_takers=_last_takers(typed.last_capture, rules),
        dealer=None if typed.dealer is None else _seat(typed.dealer, rules),
        stock=typed.stock,
        round_number=typed.round_number,
    )
    return recollect(memory)


def _piles_by_side(typed: TypedPosition, rules: Rules) -> list[str]:
    forgotten, rivals = _AND_MORE[0], rules.sides - 1
    if typed.theirs and len(typed.theirs) != rivals:
        if rivals == 1:
            raise ScopaError(
                tr("there is one other side, so give --theirs once, or else --player-count")
            )
        raise ScopaError(
            tr(
                "give --theirs once for each of the {count} opponents, in the order of play; "
                "a pile that you do not remember is --theirs ...",
                count=rivals,
            )
        )
    ours = forgotten if typed.ours is None else typed.ours
    return [ours, *(typed.theirs or [forgotten] * rivals)]


def _without_dots(pile: str) -> str:
    for dots in _AND_MORE:
        pile = pile.rstrip().removesuffix(dots)
    return pile


def _read_cards(groups: Sequence[str], options: ReadOptions) -> list[Cards]:
    deck = options.card_numbers or options.deck
    groups = ["" if group.strip().lower() in _NO_CARDS else group for group in groups]
    try:
        return card_sets(groups, deck)
    except ScopaError as error:
        if deck or not isinstance(error.__cause__, Unreadable):
            raise
        raise ScopaError(
            tr(
                "{problem}; write cards as 7D, 1C, 9S or 4B, or give --deck or --card-numbers",
                problem=error,
            )
        ) from None


def _by_side(flag: str, typed: str | None, rules: Rules) -> tuple[int, ...]:
    if typed is None:
        return ()
    numbers = bare_score(typed)
    if numbers is None or len(numbers) != rules.sides:
        raise ScopaError(
            tr(
                "{flag} takes a number for each of the {sides} sides, yours first, as in "
                "{example}, not {given}; --player-count sets how many play",
                flag=flag,
                sides=rules.sides,
                example="-".join("2103"[: rules.sides]),
                given=quoted(typed),
            )
        )
    return tuple(numbers)


def _last_takers(typed: str | None, rules: Rules) -> tuple[int, ...]:
    if typed is None:
        return ()
    if typed == "ours":
        return (0,)
    if typed == "theirs":
        return tuple(range(1, rules.sides))
    return (rules.side_of(_seat(typed, rules)),)


def _seat(typed: str, rules: Rules) -> int:
    if typed != "opposite":
        return _SEATS[typed] % rules.players
    if rules.players not in (4, 6):
        raise ScopaError(tr("only among four or six is there one opposite: use next or previous"))
    return rules.players // 2
