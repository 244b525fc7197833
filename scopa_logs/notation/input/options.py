"""What the user says about files that do not say it themselves."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.game.rules_spec import parse_spec
from scopa_logs.notation.cards.numbers import Numbering, read_numbering
from scopa_logs.notation.dates import DATE_ORDERS
from scopa_logs.notation.events import DECKS
from scopa_logs.notation.input.fields import Columns, Constants, parse_columns, parse_constants
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, tr
from scopa_logs.support.text import quoted


class Flag(NamedTuple):
    """As it was typed. `--date-order dmy` has the name `date-order`."""

    name: str
    value: str


Flags = tuple[Flag, ...]


@dataclass(frozen=True)
class ReadOptions:
    rules: str | None = None
    deck: str | None = None
    date_order: str | None = None
    columns: Columns = ()
    encoding: str | None = None
    card_numbers: Numbering | None = None
    constants: Constants = ()
    # The same again, as the flags that give it.
    flags: Flags = field(default=(), compare=False)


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
    columns, constants = list(columns), list(constants)
    parsed_columns = parse_columns(columns)
    parsed_constants = parse_constants(constants, parsed_columns)
    single = {
        "rules": rules,
        "deck": deck,
        "date-order": date_order,
        "encoding": encoding,
        "card-numbers": card_numbers,
    }
    flags = [Flag(name, value) for name, value in single.items() if value]
    flags += [Flag("column", column) for column in columns]
    flags += [Flag("set", constant) for constant in constants]
    return ReadOptions(
        rules, deck, date_order, parsed_columns, encoding, numbering, parsed_constants, tuple(flags)
    )


def options_of_flags(flags: Flags) -> ReadOptions:
    single = dict(flags)
    return checked_options(
        rules=single.get("rules"),
        deck=single.get("deck"),
        date_order=single.get("date-order"),
        columns=[flag.value for flag in flags if flag.name == "column"],
        encoding=single.get("encoding"),
        card_numbers=single.get("card-numbers"),
        constants=[flag.value for flag in flags if flag.name == "set"],
    )


def not_overruled(earlier: Flags, later: Flags) -> Flags:
    """Those of the `earlier` flags whose matter none of the `later` ones settles.

    >>> earlier = (Flag("rules", "family"), Flag("column", "date=when"))
    >>> not_overruled(earlier, (Flag("set", "data=2026-03-14"),))
    (Flag(name='rules', value='family'),)
    """
    settled = {_matter_of(flag) for flag in later}
    return tuple(flag for flag in earlier if _matter_of(flag) not in settled)


def setting_the_day(flags: Flags) -> Flag | None:
    """The `--set` of a date or a time among them, if there is one."""
    constants = (flag for flag in flags if flag.name == "set" and flag.value.partition("=")[2])
    return next((flag for flag in constants if _matter_of(flag) in ("date", "time")), None)


def _matter_of(flag: Flag) -> str:
    if flag.name == "column":
        return parse_columns([flag.value])[0].field
    if flag.name == "set":
        return parse_constants([flag.value], ())[0].field
    if flag.name == "card-numbers":
        return "--deck"
    return f"--{flag.name}"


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
