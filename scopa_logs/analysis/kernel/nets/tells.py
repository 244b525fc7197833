"""A *tell* is what a seat's plays suggest about one card value in its hand.

`tells[seat, value]` is one of the codes below, for the values 1 to 10. Tells are kept only where
all cards are dealt at once. With short hands they would lapse too soon to be worth their cost.
"""

from scopa_logs.analysis.kernel.bits import VALUE_COUNT, of_value, total_value, value_at
from scopa_logs.analysis.kernel.captures import capturers, capturers_of_sum, subset_sums
from scopa_logs.analysis.kernel.jit import Ints, inlined
from scopa_logs.analysis.kernel.state import (
    MAX_SEATS,
    SEAT,
    TABLE,
    KernelRules,
    card_index_of,
    take_of,
)

TELLS_SHAPE = (MAX_SEATS, VALUE_COUNT + 1)
TELL_COUNT = 5
# The seat laid this value down, or captured with it, or seems to lack it: it laid a card down where
# this value would have captured, or it left a table that this value would have swept.
NO_TELL, LAID, CAPTURED_WITH, PASSED_CAPTURE, PASSED_SWEEP = range(TELL_COUNT)


@inlined
def note_tells(rules: KernelRules, state: Ints, move: int, tells: Ints) -> None:
    """Take note of a move that is about to be made."""
    seat, table, take = state[SEAT], state[TABLE], take_of(move)
    if take != table:
        sweepers = capturers_of_sum(rules, total_value(table))
        takers = 0 if take else capturers(rules, subset_sums(table))
        for value in range(1, VALUE_COUNT + 1):
            tell = PASSED_CAPTURE if takers & of_value(value) else NO_TELL
            tell = PASSED_SWEEP if sweepers & of_value(value) else tell
            tells[seat, value] = max(tells[seat, value], tell)
    tells[seat, value_at(card_index_of(move))] = CAPTURED_WITH if take else LAID


@inlined
def clear_tells(tells: Ints) -> None:
    for seat in range(MAX_SEATS):
        for value in range(VALUE_COUNT + 1):
            tells[seat, value] = NO_TELL


@inlined
def copy_tells(source: Ints, target: Ints) -> None:
    for seat in range(MAX_SEATS):
        for value in range(VALUE_COUNT + 1):
            target[seat, value] = source[seat, value]
