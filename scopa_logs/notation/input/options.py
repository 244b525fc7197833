"""What the user says about files that do not say it themselves.

>>> options = ReadOptions.of(date_order="dmy", columns={"card": "giocata"})
>>> options.flags
(Flag(name='date-order', value='dmy'), Flag(name='column', value='card=giocata'))
>>> options.date_order, options.columns[0].path
('dmy', 'giocata')
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

from scopa_logs.notation.cards.numbers import Numbering, read_numbering
from scopa_logs.notation.dates import DATE_ORDERS
from scopa_logs.notation.events import DECKS
from scopa_logs.notation.input.fields import Columns, Constants, parse_columns, parse_constants
from scopa_logs.notation.rules_text import parse_spec
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import or_list, tr, tr_noop
from scopa_logs.support.text import quoted

CLUB_RULES = "club-rules"
_FLAG_BY_KEYWORD = {
    "rules": "rules",
    # The rules of `scopa.toml`, which unlike `--rules` overrule nothing that a file states.
    "club_rules": CLUB_RULES,
    "deck": "deck",
    "date_order": "date-order",
    "encoding": "encoding",
    "card_numbers": "card-numbers",
    "columns": "column",
    "constants": "set",
}


class Flag(NamedTuple):
    """As it was typed. `--date-order dmy` has the name `date-order`."""

    name: str
    value: str


Flags = tuple[Flag, ...]


@dataclass(frozen=True)
class ReadOptions:
    """The flags for reading, which are checked at once, and what each of them says."""

    flags: Flags = ()

    @classmethod
    def of(cls, **given: object) -> Self:
        """By keyword. A repeatable flag takes a list of `FIELD=VALUE`, or a mapping."""
        flags = []
        for keyword, value in given.items():
            if keyword not in _FLAG_BY_KEYWORD:
                raise TypeError(f"unexpected keyword argument {keyword!r}")
            if isinstance(value, Mapping):
                value = [f"{field}={text}" for field, text in value.items()]
            values = value if isinstance(value, list) else [value]
            flags += [
                Flag(_FLAG_BY_KEYWORD[keyword], str(one)) for one in values if one is not None
            ]
        return cls(tuple(flags))

    def __post_init__(self) -> None:
        _check_choice(self.deck, DECKS, tr_noop("the deck is {choices}, not {given}"))
        _check_choice(
            self.date_order, DATE_ORDERS, tr_noop("the date order is {choices}, not {given}")
        )
        if self.rules:
            parse_spec(self.rules)
        if self.encoding is not None:
            _check_encoding(self.encoding)
        if self.card_numbers and self.deck:
            raise ScopaError(tr("choose either --deck or --card-numbers"))
        parse_constants(self._values("set"), self.columns)

    def _values(self, name: str) -> list[str]:
        return [flag.value for flag in self.flags if flag.name == name]

    @cached_property
    def rules(self) -> str | None:
        return dict(self.flags).get("rules")

    @cached_property
    def club_rules(self) -> str | None:
        return dict(self.flags).get(CLUB_RULES)

    @property
    def default_rules(self) -> str | None:
        """For a game that states none."""
        return self.rules or self.club_rules

    @cached_property
    def deck(self) -> str | None:
        return dict(self.flags).get("deck")

    @cached_property
    def date_order(self) -> str | None:
        return dict(self.flags).get("date-order")

    @cached_property
    def encoding(self) -> str | None:
        return dict(self.flags).get("encoding")

    @cached_property
    def card_numbers(self) -> Numbering | None:
        given = dict(self.flags).get("card-numbers")
        return None if given is None else read_numbering(given)

    @cached_property
    def columns(self) -> Columns:
        return parse_columns(self._values("column"))

    @cached_property
    def constants(self) -> Constants:
        return parse_constants(self._values("set"), self.columns)

    def names(self, field: str) -> bool:
        """Whether a `--column` or a `--set` settles this field."""
        return any(given.field == field for given in self.columns + self.constants)

    def without_constant(self, field: str) -> "ReadOptions":
        kept = (flag for flag in self.flags if flag.name != "set" or _matter_of(flag) != field)
        return ReadOptions(tuple(kept))

    def with_flags(self, later: Flags) -> "ReadOptions":
        return ReadOptions(not_overruled(self.flags, later) + later)


def _check_choice(given: str | None, choices: Sequence[str], template: str) -> None:
    if given is not None and given not in choices:
        raise ScopaError(tr(template, choices=or_list(choices), given=quoted(given)))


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
