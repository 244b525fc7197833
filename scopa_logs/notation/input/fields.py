"""The *fields* that a sheet or a log can give, and the headings or keys by which each is known.

>>> heading_of("Punti 1", ()).field, heading_of("giocata", parse_columns(["card=Giocata"])).field
('points 1', 'card')
"""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from scopa_logs.game.awards import EXTRAS, USUAL
from scopa_logs.game.rules import MOST_PLAYERS
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import suggestion, tr
from scopa_logs.support.text import quoted, unaccented

SIDES = tuple(f"side {number}" for number in range(1, MOST_PLAYERS + 1))
POINTS = tuple(f"points {number}" for number in range(1, MOST_PLAYERS + 1))
PARTNERS = tuple(f"partner {number}" for number in range(1, MOST_PLAYERS // 2 + 1))
# Of a scoresheet: what one side wins, and what is counted.
AWARDS = tuple(USUAL)
DETAIL = (*AWARDS, "scope", *EXTRAS)
# Of a match: the score of each of its games, in order of play.
GAME_SCORES = (
    "game 1", "first leg", "game 2", "second leg", "rematch", "game 3", "game 4", "game 5",
    "game 6", "game 7", "decider",
)  # fmt: skip
# What decides a result besides its points.
GIVING_UP = ("retired", "walkover")
OUTCOME = ("winner", "loser", *GIVING_UP)
POINTS_BY_OUTCOME = ("winner points", "loser points")
# Together these give a game's stage, from the widest to the narrowest.
STAGE_FIELDS = ("stage", "phase", "group", "matchday", "turno")
# The keys of a `game` event that any row may give.
HEADER = ("id", "players", "date", "time", "event", "stage", "site", "rules", "deck")
# Those of them that `--set` gives to a record of any format.
SET_IN_ANY_FORMAT = ("date", "time", "event", "stage", "site", "rules", "deck")
_LONGEST_HEADING = 200


class NamesPerCell(StrEnum):
    """Whether a heading implies that each cell below it names one player, or a pair."""

    PLAYER = auto()
    PAIR = auto()
    EITHER = auto()


class Heading(NamedTuple):
    field: str
    names_per_cell: NamesPerCell = NamesPerCell.EITHER
    is_italian: bool = False
    # Whether the user named it with `--column`.
    is_given: bool = False


class Column(NamedTuple):
    """`--column FIELD=PATH`. In a sheet the path is a heading."""

    field: str
    path: str
    names_per_cell: NamesPerCell = NamesPerCell.EITHER


class Constant(NamedTuple):
    """`--set FIELD=VALUE`. An empty value says that the file does not give the field."""

    field: str
    value: str


Columns = tuple[Column, ...]
Constants = tuple[Constant, ...]


class _Words(NamedTuple):
    """Headings, as `simplified` leaves them."""

    english: str
    italian: str = ""


_WORDS_BY_FIELD = {
    "game": _Words("game gameid", "partita"),
    "id": _Words("exactid"),
    "round": _Words("round", "smazzata mano"),
    "card": _Words("card", "carta"),
    "take": _Words("take", "presa"),
    "move": _Words("move", "mossa"),
    "table": _Words("table", "tavolo tavola"),
    "table after": _Words("tableafter", "tavolodopo"),
    "hand": _Words("hand"),
    "players": _Words("players", "giocatori"),
    "dealer": _Words("dealer", "mazziere"),
    "scopa": _Words("scopa"),
    "date": _Words("date", "data giorno"),
    "time": _Words("time", "ora"),
    "event": _Words("event", "evento torneo"),
    "stage": _Words("stage"),
    "phase": _Words("phase", "fase"),
    "group": _Words("group", "girone gruppo"),
    "matchday": _Words("matchday", "giornata"),
    "turno": _Words("", "turno"),
    "site": _Words("site", "luogo"),
    "rules": _Words("rules", "regole"),
    "deck": _Words("deck", "mazzo"),
    "note": _Words("note notes", "nota"),
    "round score": _Words("roundscore"),
    "game result": _Words("gameresult"),
    "game winner": _Words("gamewinner"),
    "conceded": _Words("conceded"),
    "score": _Words("score result", "punteggio risultato esito"),
    "points": _Words("points", "punti"),
    "winner": _Words("winner winners", "vincitore vincitori vincitrice vincente vincenti vince"),
    "loser": _Words("loser losers", "perdente perdenti sconfitto sconfitti"),
    "winner points": _Words("winnerpoints winnerscore", "puntivincitore puntivincitori"),
    "loser points": _Words("loserpoints loserscore", "puntiperdente puntiperdenti"),
    "retired": _Words("retired", "ritirato ritirata ritirati ritiro abbandono"),
    "walkover": _Words("walkover wo forfeit", "tavolino atavolino forfait"),
    **{
        f"game {number}": _Words(f"game{number}", f"partita{number} gara{number} {number}apartita")
        for number in range(1, 8)
    },
    "first leg": _Words("firstleg", "andata"),
    "second leg": _Words("secondleg", "ritorno"),
    "rematch": _Words("rematch", "rivincita"),
    "decider": _Words("decider", "bella spareggio"),
    "total": _Words("total tot", "totale"),
    "cards": _Words("cards", "carte"),
    "coins": _Words("coins", "denari ori"),
    "settebello": _Words("settebello 7bello"),
    "primiera": _Words("primiera", "settanta"),
    "scope": _Words("scope scopas sweeps"),
    **{extra: _Words(extra.replace("_", "")) for extra in EXTRAS},
    "napola": _Words("napola", "napoli"),
}
_NAME_WORDS = {
    NamesPerCell.PLAYER: _Words("player", "giocatore"),
    NamesPerCell.PAIR: _Words("pair", "coppia"),
    NamesPerCell.EITHER: _Words("side team", "squadra lato parte"),
}
_PARTNER_WORDS = _Words("partner", "compagno")
_POINTS_WORDS = _Words("points score", "punti punteggio")
# As in `Giocatore A1`. Such columns are paired off by their order.
_TWO_PART_NUMBERS = [
    suffix for letter, digit in product("abc", "123") for suffix in (letter + digit, digit + letter)
]


def _headings(words: _Words, heading: Heading, suffix: str = "") -> Iterator[tuple[str, Heading]]:
    for word in words.english.split():
        yield word + suffix, heading
    for word in words.italian.split():
        yield word + suffix, heading._replace(is_italian=True)


def _usual_headings() -> Iterator[tuple[str, Heading]]:
    for field, words in _WORDS_BY_FIELD.items():
        yield from _headings(words, Heading(field))
    for names_per_cell, words in _NAME_WORDS.items():
        yield from _headings(
            words,
            Heading("player" if names_per_cell is NamesPerCell.PLAYER else "side", names_per_cell),
        )
    for suffix in _TWO_PART_NUMBERS:
        yield from _headings(
            _NAME_WORDS[NamesPerCell.PLAYER], Heading("side", NamesPerCell.PLAYER), suffix
        )
    yield from _headings(_PARTNER_WORDS, Heading("side", NamesPerCell.PLAYER))
    for number, letter in enumerate("abcdef", 1):
        for suffix in (str(number), letter):
            yield from _headings(_POINTS_WORDS, Heading(f"points {number}"), suffix)
            for names_per_cell, words in _NAME_WORDS.items():
                yield from _headings(words, Heading(f"side {number}", names_per_cell), suffix)
            if number <= len(PARTNERS):
                partner = Heading(f"partner {number}", NamesPerCell.PLAYER)
                yield from _headings(_PARTNER_WORDS, partner, suffix)


USUAL_HEADINGS = dict(_usual_headings())
FIELDS = tuple(dict.fromkeys(heading.field for heading in USUAL_HEADINGS.values()))
_ANY_NAME = "|".join(" ".join(chain(*_NAME_WORDS.values(), _PARTNER_WORDS)).split())
_NUMBERED_NAME = re.compile(f"({_ANY_NAME})([0-9]{{1,2}}[a-h]?|[a-h][0-9]?)")
_ANY_POINTS = "|".join(" ".join(_POINTS_WORDS).split())
_NUMBERED_POINTS = re.compile(rf"({_ANY_POINTS})[\W_]*([0-9]|[a-h]([\W_0-9]|$))")


@lru_cache(maxsize=1024)
def simplified(heading: str) -> str:
    """Only its letters and digits, in lower case and without accents."""
    return re.sub(r"[\W_]+", "", unaccented(heading[:_LONGEST_HEADING]))


@lru_cache(maxsize=1024)
def heading_of(text: str, columns: Columns) -> Heading | None:
    """What a column's heading stands for, if anything."""
    usual = USUAL_HEADINGS.get(simplified(text))
    for column in columns:
        if column.path == text or simplified(column.path) == simplified(text) != "":
            names_per_cell = (
                usual.names_per_cell
                if usual and column.names_per_cell is NamesPerCell.EITHER
                else column.names_per_cell
            )
            return Heading(
                column.field, names_per_cell, bool(usual and usual.is_italian), is_given=True
            )
    given_to_another = usual and any(column.field == usual.field for column in columns)
    return None if given_to_another else usual


@lru_cache(maxsize=1024)
def is_numbered_name(heading: str) -> bool:
    """Whether it is like `Giocatore 7` or `Player A4`, be that a field or not."""
    return bool(_NUMBERED_NAME.fullmatch(simplified(heading)))


@lru_cache(maxsize=1024)
def is_numbered_points(heading: str) -> bool:
    """Whether it is like `Punti 7` or `Punti A ritorno`, be that a field or not."""
    return bool(_NUMBERED_POINTS.match(unaccented(heading[:_LONGEST_HEADING])))


def parse_columns(given: Iterable[str]) -> Columns:
    """The columns of `--column card=giocata` and the like."""
    columns = []
    for text in given:
        name, _, path = text.partition("=")
        if not path.strip():
            raise ScopaError(
                tr("--column takes FIELD=PATH, as in card=giocata, not {given}", given=quoted(text))
            )
        heading = _named_field("--column", name)
        columns.append(Column(heading.field, path, heading.names_per_cell))
    return tuple(columns)


def parse_constants(given: Iterable[str], columns: Columns) -> Constants:
    """The constants of `--set event=Cup` and the like."""
    constants: list[Constant] = []
    for text in given:
        name, equals, value = text.partition("=")
        if not equals:
            raise ScopaError(
                tr("--set takes FIELD=VALUE, as in event=Cup, not {given}", given=quoted(text))
            )
        field = _named_field("--set", name).field
        if field in [column.field for column in columns] + [each.field for each in constants]:
            raise ScopaError(tr("--set: {field} is given twice", field=quoted(field)))
        constants.append(Constant(field, value.strip()))
    return tuple(constants)


def _named_field(flag: str, name: str) -> Heading:
    """A field goes by its own name, or by any of its usual headings."""
    if heading := USUAL_HEADINGS.get(simplified(name)):
        return heading
    if name in FIELDS:
        return Heading(name)
    raise ScopaError(
        tr(
            "{flag}: no field {name}; {suggestion}",
            flag=flag,
            name=quoted(name),
            suggestion=suggestion(name, FIELDS),
        )
    )
