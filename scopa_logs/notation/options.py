"""What the user says about files that do not say it themselves."""

from collections.abc import Iterable
from dataclasses import dataclass

from scopa_logs.game.rules_spec import parse_spec
from scopa_logs.notation.card_numbers import Numbering, read_numbering
from scopa_logs.notation.dates import DATE_ORDERS
from scopa_logs.notation.events import DECKS
from scopa_logs.notation.headings import Columns, Constants, parse_columns, parse_constants
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, tr
from scopa_logs.support.text import quoted


@dataclass(frozen=True)
class ReadOptions:
    rules: str | None = None
    deck: str | None = None
    date_order: str | None = None
    columns: Columns = ()
    encoding: str | None = None
    card_numbers: Numbering | None = None
    constants: Constants = ()


def checked_options(
    *,
    rules: str | None = None,
    deck: str | None = None,
    date_order: str | None = None,
    columns: Iterable[str] = (),
    encoding: str | None = None,
    card_numbers: str | None = None,
    constants: Iterable[str] = (),
) -> ReadOptions:
    """The user's settings, checked before any file is read. Each is written as its flag is."""
    if deck is not None and deck not in DECKS:
        raise ScopaError(
            tr("the deck is {choices}, not {given}", choices=or_list(DECKS), given=quoted(deck))
        )
    if date_order is not None and date_order not in DATE_ORDERS:
        raise ScopaError(
            tr(
                "the date order is {choices}, not {given}",
                choices=or_list(DATE_ORDERS),
                given=quoted(date_order),
            )
        )
    if rules:
        parse_spec(rules)
    if encoding is not None:
        _check_encoding(encoding)
    if deck and card_numbers:
        raise ScopaError(tr("choose either --deck or --card-numbers"))
    numbering = None if card_numbers is None else read_numbering(card_numbers)
    parsed_columns = parse_columns(columns)
    parsed_constants = parse_constants(constants, parsed_columns)
    return ReadOptions(
        rules, deck, date_order, parsed_columns, encoding, numbering, parsed_constants
    )


def _check_encoding(name: str) -> None:
    try:
        "Scopa".encode(name)
    except (LookupError, ValueError):
        raise ScopaError(
            tr(
                "unknown encoding {name}; the usual ones are utf-8, utf-16, cp1252 and mac-roman",
                name=quoted(name),
            )
        ) from None
