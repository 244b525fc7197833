"""Which column of a sheet, or key of a flat log, holds what. That is the column's *role*.

>>> role_of("Punti 1", ()), role_of("mossa", parse_columns(["card=Mossa"]))
('points 1', 'card')
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

from scopa_logs.game.codes import Code
from scopa_logs.notation.faults import NotARecord, Unreadable
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import and_list, suggestion, tr
from scopa_logs.support.text import quoted, unaccented


class Column(NamedTuple):
    """A heading of the user's own, as `--column ROLE=HEADING` gives it."""

    role: str
    heading: str


Columns = tuple[Column, ...]


def _numbered(role: str, words: str) -> dict[str, str]:
    """`side 1` to `side 4`, each headed by any of the words with that number or its letter."""
    return {
        f"{role} {number}": " ".join(f"{word}{number} {word}{letter}" for word in words.split())
        for number, letter in enumerate("abcd", 1)
    }


# Each role's usual headings, as `_simplified` leaves them.
_HEADINGS = {
    "game": "game partita gameid",
    "id": "exactid",
    "round": "round smazzata",
    "player": "player giocatore",
    "card": "card carta",
    "take": "take presa",
    "table": "table tavolo tavola",
    "players": "players giocatori",
    "dealer": "dealer mazziere",
    "scopa": "scopa",
    "date": "date data giorno",
    "time": "time ora",
    "event": "event evento torneo",
    "site": "site luogo",
    "rules": "rules regole",
    "deck": "deck mazzo",
    "note": "note notes nota",
    "round score": "roundscore",
    "game result": "gameresult",
    "game winner": "gamewinner",
    "conceded": "conceded",
    **_numbered("side", "side player team giocatore squadra coppia lato parte"),
    **_numbered("points", "points score punti punteggio"),
}
_ROLE_BY_HEADING = {
    heading: role for role, headings in _HEADINGS.items() for heading in headings.split()
}
_ROLES_OF_A_RESULT = ("side 1", "side 2", "points 1", "points 2")
_FEWEST_HEADINGS = 3
_LONGEST_HEADING = 200


def _simplified(heading: str) -> str:
    """Only its letters and digits, in lower case and without accents."""
    return re.sub(r"[\W_]+", "", unaccented(heading[:_LONGEST_HEADING]))


def parse_columns(given: Iterable[str]) -> Columns:
    """The columns of `--column card=mossa` and the like."""
    columns = []
    for text in given:
        name, _, heading = text.partition("=")
        if not _simplified(heading):
            raise ScopaError(
                tr("--column takes NAME=HEADING, as in card=mossa, not {given}", given=quoted(text))
            )
        role = _ROLE_BY_HEADING.get(_simplified(name))
        if role is None:
            raise ScopaError(
                tr(
                    "--column: no column {name}; {suggestion}",
                    name=quoted(name),
                    suggestion=suggestion(name, _HEADINGS),
                )
            )
        columns.append(Column(role, heading))
    return tuple(columns)


@lru_cache(maxsize=1024)
def role_of(heading: str, columns: Columns) -> str | None:
    for column in columns:
        if _simplified(column.heading) == _simplified(heading):
            return column.role
    usual_role = _ROLE_BY_HEADING.get(_simplified(heading))
    given_to_another = any(column.role == usual_role for column in columns)
    return None if given_to_another else usual_role


def heading_roles(row: Sequence[object], columns: Columns) -> list[str | None] | None:
    """The role of each column, if this row is a sheet's headings."""
    roles = [role_of(str(cell)[:_LONGEST_HEADING], columns) for cell in row]
    known = [role for role in roles if role]
    of_plays_or_results = "card" in known or ("side 1" in known and "points 1" in known)
    return roles if of_plays_or_results and len(known) >= _FEWEST_HEADINGS else None


def check_roles(roles: Sequence[str | None]) -> None:
    """Raise Unreadable if a role is repeated, or one that is needed is missing."""
    known = [role for role in roles if role]
    if repeated := {role for role in known if known.count(role) > 1}:
        raise Unreadable(
            Code.BAD_RECORD,
            tr("two columns are headed {role}", role=quoted(min(repeated))),
            tr("rename one, or choose with --column NAME=HEADING"),
        )
    needed = ("take",) if "card" in known else _ROLES_OF_A_RESULT
    if missing := [role for role in needed if role not in known]:
        raise Unreadable(
            Code.BAD_RECORD,
            tr("the sheet has no column for {roles}", roles=and_list(missing)),
            tr('name it with --column "{role}=HEADING"', role=missing[0]),
        )


def no_headings() -> NotARecord:
    return NotARecord(
        Code.BAD_RECORD,
        tr(
            "no row has the headings of a sheet of plays (game, round, player, card, take, table) "
            "or of results (date, side 1, side 2, points 1, points 2)"
        ),
        tr('name your own headings as in --column card=mossa or --column "side 1=casa"'),
    )
