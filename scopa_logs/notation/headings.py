"""Which column of a sheet, or key of a flat log, holds what."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache

from scopa_logs.notation.record import Unreadable
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import and_list, suggestion
from scopa_logs.support.text import quoted, unaccented

Columns = tuple[tuple[str, str], ...]

_SIDE = "side player team giocatore squadra coppia lato parte"
_POINTS = "points score punti punteggio"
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
    **{
        f"{role} {number}": " ".join(
            word + mark for word in words.split() for mark in (str(number), "abcd"[number - 1])
        )
        for role, words in (("side", _SIDE), ("points", _POINTS))
        for number in range(1, 5)
    },
}
_ROLE = {heading: role for role, headings in _HEADINGS.items() for heading in headings.split()}
_RESULT_ROLES = ("side 1", "side 2", "points 1", "points 2")
NO_HEADINGS = (
    "no row has the headings of a sheet of plays (game, round, player, card, take, table) "
    "or of results (date, side 1, side 2, points 1, points 2)"
)


def _key(heading: object) -> str:
    return re.sub(r"[\W_]+", "", unaccented(str(heading)[:200]))


def parse_columns(given: Iterable[str]) -> Columns:
    """The pairs that `--column card=mossa` gives."""
    pairs = []
    for text in given:
        role, _, heading = text.partition("=")
        if not _key(heading):
            raise ScopaError(f"--column takes NAME=HEADING, as in card=mossa, not {quoted(text)}")
        if _key(role) not in _ROLE:
            raise ScopaError(f"--column: no column {quoted(role)}; {suggestion(role, _HEADINGS)}")
        pairs.append((_ROLE[_key(role)], heading))
    return tuple(pairs)


@lru_cache(maxsize=1024)
def role_of(heading: str, columns: Columns) -> str | None:
    for role, mapped in columns:
        if _key(mapped) == _key(heading):
            return role
    usual = _ROLE.get(_key(heading))
    return None if any(usual == role for role, _ in columns) else usual


def heading_roles(row: Sequence[object], columns: Columns) -> list[str | None] | None:
    """What each column holds, if this row is a sheet's headings."""
    roles = [role_of(str(cell)[:200], columns) for cell in row]
    named = [role for role in roles if role]
    if len(named) >= 3 and ("card" in named or {"side 1", "points 1"} <= set(named)):
        return roles
    return None


def check_roles(roles: Sequence[str | None]) -> None:
    named = [role for role in roles if role]
    if twice := sorted({role for role in named if named.count(role) > 1}):
        hint = "rename one, or choose with --column NAME=HEADING"
        raise Unreadable("bad-record", f"two columns are headed {quoted(twice[0])}", hint)
    needed = ("take",) if "card" in named else _RESULT_ROLES
    if missing := [role for role in needed if role not in named]:
        raise Unreadable(
            "bad-record",
            f"the sheet has no column for {and_list(missing)}",
            f'name it with --column "{missing[0]}=HEADING"',
        )
