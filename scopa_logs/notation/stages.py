"""What the name of a stage means: a group, a matchday, a leg, or a round of a knock-out.

A game's `stage` is free text. It may have several *parts*, as in `Girone A, Giornata 2`.

>>> read_stage("Girone A, 2ª giornata")
Stage(table='Girone A', group='a', number=2, leg=None, places=None, is_matchday=True)
>>> [read_stage(name).places for name in ("Finale", "Quarti di finale", "Finale 3° posto")]
[Places(best=1, worst=2), Places(best=1, worst=8), Places(best=3, worst=4)]
>>> is_stage("Semi-final 2"), is_stage("Classifica finale")
(True, False)
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.notation import limits
from scopa_logs.support.text import trim, unaccented


class Places(NamedTuple):
    """Those that a round of a knock-out plays for: 1 to 4 in a semi-final."""

    best: int
    worst: int

    @property
    def sides(self) -> int:
        return self.worst - self.best + 1

    @property
    def halfway(self) -> int:
        """The worst place that is left to a winner."""
        return self.best + self.sides // 2 - 1


FINAL = Places(1, 2)


class Stage(NamedTuple):
    # Its name without any matchday or leg. The games that share this share a table.
    table: str = ""
    # The letter, number or name of its group, in lower case.
    group: str | None = None
    # Of a matchday, or of a round that has only a number.
    number: int | None = None
    leg: str | None = None
    # None unless it names a round of a knock-out.
    places: Places | None = None
    # Whether its number is surely that of a league's matchday.
    is_matchday: bool = False

    @property
    def is_final_group(self) -> bool:
        return self.group in ("finale", "final")

    def differs_from(self, other: "Stage") -> bool:
        """Whether two games are surely of two stages. What one of them leaves out is no sign."""
        if self == NO_STAGE or other == NO_STAGE:
            return False
        if (self.places or other.places) and not (self.is_only_a_leg or other.is_only_a_leg):
            return self.places != other.places or _both_differ(self.leg, other.leg)
        if not (self.group or other.group) and self.table and other.table:
            tables_differ = unaccented(self.table) != unaccented(other.table)
        else:
            tables_differ = _both_differ(self.group, other.group)
        return (
            tables_differ
            or _both_differ(self.number, other.number)
            or _both_differ(self.leg, other.leg)
        )

    @property
    def is_only_a_leg(self) -> bool:
        return self.leg is not None and self._replace(leg=None) == NO_STAGE


NO_STAGE = Stage()


def _both_differ(one: object, other: object) -> bool:
    return one is not None and other is not None and one != other


# The patterns below are for a part as `_plain` leaves it.
_ORDINALS = (
    "prim[oa]|first", "second[oa]?", "terz[oa]|third", "quart[oa]|fourth", "quint[oa]|fifth",
    "sest[oa]|sixth", "settim[oa]|seventh", "ottav[oa]|eighth",
)  # fmt: skip
# Not those of `quarto di finale` and `first leg`.
_ORDINAL_WORDS = [re.compile(rf"\b(?:{words})\b(?! di finale| leg)") for words in _ORDINALS]
_ORDINAL_ENDING = re.compile(r"(?<=[0-9])(?:[°^oa]|st|nd|rd|th)(?![a-z])")
_BETWEEN_PARTS = re.compile(r"[,;:|·()]|\s[-–—](?=\s+[^\s0-9])|(?<=[^\s0-9°º])\s+[-–—]\s")
_LEG = (
    r"(?:(?:girone|partita|gara) di )?(?P<leg>andata|ritorno|bella|rivincita|spareggio|ida|vuelta"
    r"|first ?leg|second ?leg|decider)"
)
_ENDS_IN_LEG = re.compile(rf"(?:^| )(?:di )?{_LEG}$")
# As in `Semifinale 2` or `Finale gara 1`.
_WHICH_GAME = r"(?: (?:gara|partita|game|match))?(?: [0-9]{1,2})?"
_RANGE = r"(?:(?:per il|for) )?(?P<best>[1-9][0-9]?)"
_TO = r" (?:e |and )?(?P<worst>[1-9][0-9]?)"
_PLACE = r" (?:posto|place)(?: (?:match|play ?off|final))?"
_FINAL = "(?:gran(?:de?)? )?final(?:e|issima)?"
_SEMI_FINAL = "semi(?: ?final[eis]?)?"
# Rounds by how many sides they have.
_ROUNDS = {
    2: re.compile(_FINAL + _WHICH_GAME),
    4: re.compile(rf"(?:[12] )?{_SEMI_FINAL}(?: [ab])?{_WHICH_GAME}|sf ?[12]?"),
    8: re.compile(
        rf"(?:quarti|quart[io] di finale|quarter ?finals?|quarters|qf[1-4]?){_WHICH_GAME}"
    ),
    16: re.compile(rf"(?:ottavi|ottav[io] di finale|(?:round of|last) 16){_WHICH_GAME}"),
    32: re.compile(rf"(?:sedicesim[io](?: di finale)?|(?:round of|last) 32){_WHICH_GAME}"),
    64: re.compile(rf"(?:trentaduesim[io](?: di finale)?|(?:round of|last) 64){_WHICH_GAME}"),
}
_FOR_PLACES = (
    re.compile(rf"(?:(?:final(?:e|ina)?|spareggio|match|play ?off) )?{_RANGE}(?:{_TO})?{_PLACE}"),
    re.compile(rf"(?:final(?:e|ina)?|{_SEMI_FINAL}) {_RANGE}{_TO}(?:{_PLACE})?"),
)
# Without a word: `1/4` is a quarter-final, and `3°-4°` a match for those places.
_FRACTION = re.compile("1/(2|4|8|16|32)")
_BARE_PLACES = re.compile(r"([0-9]{1,2})(?:[°º^]|st|rd|th) ?[-/] ?([0-9]{1,2})(?:[°º^]|nd|th)")
_GROUP = re.compile(r"(?:girone|gruppo|group|pool) (?P<label>\w+)|(?P<number>[0-9]+) girone")
_FINAL_GROUP = "final group"
_MATCHDAY = "(?:giornata|turno|matchday|round)"
_NUMBERED = re.compile(rf"{_MATCHDAY} (?:n )?(?P<after>[0-9]{{1,4}})|([0-9]{{1,4}}) {_MATCHDAY}")
# These say that they are a stage, and no more. `Gironi` or `Finali` may hold several.
_PHASE = re.compile(
    r"(?:fase a )?gironi|group stage|eliminatorie|qualificazioni|(?:turno )?preliminar[ei]|finali"
    r"|finals|fase finale|play ?offs?|knock ?out|eliminazione diretta|ripescaggi?o?"
)


def parts_of(name: str) -> list[str]:
    """
    >>> parts_of("Girone A - 2ª giornata"), parts_of("Finale 3° - 4° posto")
    (['Girone A', '2ª giornata'], ['Finale 3° - 4° posto'])
    """
    parts = map(trim, _BETWEEN_PARTS.split(name[: limits.NAME_LENGTH]))
    return [part for part in parts if part]


def _plain(part: str) -> str:
    """In lower case, with only spaces between its words, and its ordinals as bare numbers."""
    text = " ".join(re.findall(r"[^\W_]+", _ORDINAL_ENDING.sub(" ", unaccented(part))))
    for number, ordinal in enumerate(_ORDINAL_WORDS, 1):
        text = ordinal.sub(str(number), text)
    return text


def _places_in_numbers(part: str) -> Places | None:
    if fraction := _FRACTION.fullmatch(part):
        return Places(1, 2 * int(fraction[1]))
    found = _BARE_PLACES.fullmatch(part)
    return _places_of(f"{found[1]} {found[2]} place") if found else None


def _places_of(plain: str) -> Places | None:
    if plain == "finalina":
        return Places(3, 4)
    for pattern in _FOR_PLACES:
        if found := pattern.fullmatch(plain):
            best = int(found["best"])
            worst = int(found["worst"] or best + 1)
            return Places(best, worst) if best < worst else None
    return next(
        (Places(1, sides) for sides, name in _ROUNDS.items() if name.fullmatch(plain)), None
    )


@lru_cache(maxsize=4096)
def _read_part(part: str) -> Stage | None:
    """None if it is no usual name of a stage."""
    plain, leg = _plain(part), None
    if ending := _ENDS_IN_LEG.search(plain):
        plain, leg = plain[: ending.start()], ending["leg"]
    if not plain:
        return Stage(leg=leg) if leg else None
    if places := _places_in_numbers(part) or _places_of(plain):
        return Stage(part, leg=leg, places=places)
    if numbered := _NUMBERED.fullmatch(plain):
        is_matchday = "giornata" in plain or "matchday" in plain
        return Stage(number=int(numbered[1] or numbered[2]), leg=leg, is_matchday=is_matchday)
    if plain == _FINAL_GROUP:
        return Stage(part, group="final")
    if group := _GROUP.fullmatch(plain):
        words = part.split()[:2] if leg else [part]
        return Stage(" ".join(words), group=group["label"] or group["number"], leg=leg)
    return Stage(part, leg=leg) if _PHASE.fullmatch(plain) else None


@lru_cache(maxsize=4096)
def read_stage(name: str | None) -> Stage:
    """A later part is the more exact, so `Finale, Semifinale` is a semi-final."""
    parts = [_read_part(part) or Stage(part) for part in parts_of(name or "")]
    last_first = parts[::-1]
    return Stage(
        table=", ".join(part.table for part in parts if part.table),
        group=next((part.group for part in last_first if part.group), None),
        number=next((part.number for part in last_first if part.number is not None), None),
        leg=next((part.leg for part in last_first if part.leg), None),
        places=next((part.places for part in last_first if part.places), None),
        is_matchday=any(part.is_matchday for part in parts),
    )


@lru_cache(maxsize=4096)
def is_stage(text: str) -> bool:
    """Whether all of a text is the usual name of a stage."""
    parts = parts_of(text)
    return bool(parts) and all(map(_read_part, parts))


def stage_within(title: str) -> str | None:
    """Those parts of a title that name a stage.

    >>> stage_within("Coppa di primavera - Girone A - 14 marzo 2026")
    'Girone A'
    """
    return joined(part for part in parts_of(title) if _read_part(part)) or None


def joined(parts: Iterable[str]) -> str:
    return ", ".join(dict.fromkeys(parts))


def narrowed(wider: str | None, name: str | None) -> str | None:
    """The stage of a game that has this `name`, under a tab or a title that has the `wider` one.

    >>> narrowed("Girone A", "Giornata 1"), narrowed("Finali", "Semifinale")
    ('Girone A, Giornata 1', 'Semifinale')
    """
    if not (wider and name):
        return name or wider
    is_only_a_leg = read_stage(name).is_only_a_leg
    if (stands_alone(wider) and not stands_alone(name)) or is_only_a_leg:
        return joined([*parts_of(wider), *parts_of(name)])
    return name


def stands_alone(name: str) -> bool:
    """Whether it names a group or a round of a knock-out, which is part of no other."""
    stage = read_stage(name)
    return bool(stage.group or stage.places)
