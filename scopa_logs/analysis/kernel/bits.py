"""Sets of cards, as the bits of an integer, laid out as in `game/cards.py`.

A card's *index* is the place of its bit, from 0 for 1D to 39 for 10B.

>>> from scopa_logs.game.cards import cards
>>> suits_holding(cards("7D 7S 3C"), 7) == 0b0101
True
>>> total_value(cards("7D 7S 3C"))
17
"""

from collections.abc import Callable

from llvmlite import ir
from numba import extending, types
from numba.core.typing.context import BaseContext

from scopa_logs.analysis.kernel.jit import inlined

DECK_SIZE = 40
SUIT_COUNT = 4
VALUE_COUNT = 10
ALL_SUITS = 0b1111


def count(cards: int) -> int:
    return int(cards).bit_count()


def lowest(cards: int) -> int:
    """The index of the lowest card. The set must not be empty."""
    return int(cards & -cards).bit_length() - 1


def highest(cards: int) -> int:
    """The index of the highest card. The set must not be empty."""
    return int(cards).bit_length() - 1


def _compile_as(
    function: Callable[[int], int], emit: Callable[[ir.IRBuilder, ir.Value], ir.Value]
) -> None:
    """Have numba compile each call of `function` to the LLVM code that `emit` builds."""

    def type_of_call(_context: BaseContext) -> Callable[[object], object]:
        return lambda cards: types.int64

    def code_of_call(
        _context: object, builder: ir.IRBuilder, _signature: object, arguments: list[ir.Value]
    ) -> ir.Value:
        return emit(builder, arguments[0])

    extending.type_callable(function)(type_of_call)
    extending.lower_builtin(function, types.int64)(code_of_call)  # type: ignore[no-untyped-call]


# numba has no `bit_count` or `bit_length`, so compiled code uses the processor's own instructions.
_NEVER_ZERO = ir.Constant(ir.IntType(1), 1)
_compile_as(count, lambda builder, bits: builder.ctpop(bits))
_compile_as(lowest, lambda builder, bits: builder.cttz(bits, _NEVER_ZERO))
_compile_as(
    highest, lambda builder, bits: builder.sub(bits.type(63), builder.ctlz(bits, _NEVER_ZERO))
)


@inlined
def without_lowest(cards: int) -> int:
    return cards & (cards - 1)


@inlined
def value_at(index: int) -> int:
    """The value of the card with this index, from 1 to 10."""
    # The shift divides by SUIT_COUNT, in fewer instructions than numba's `//`.
    return (index >> 2) + 1


@inlined
def suits_holding(cards: int, value: int) -> int:
    """Four bits, one for each suit in which `cards` has this value."""
    return (cards >> (SUIT_COUNT * (value - 1))) & ALL_SUITS


@inlined
def of_value(value: int) -> int:
    """The four cards of a value."""
    return ALL_SUITS << (SUIT_COUNT * (value - 1))


@inlined
def total_value(cards: int) -> int:
    total = 0
    while cards:
        total += value_at(lowest(cards))
        cards = without_lowest(cards)
    return total
