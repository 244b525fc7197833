"""Names and scores as they are typed, in shorthand and in the cells of a sheet."""

import json
import re
from collections.abc import Mapping, Sequence

from scopa_logs.notation.record import Unreadable
from scopa_logs.support.text import fold, printable, quoted

STRING = r'"(?:[^"\\]|\\.)*+"'
_NAME = re.compile(rf"\s*+({STRING}|[^,;]*+)\s*+(?:[,;]|$)")
_NEEDS_QUOTES = re.compile(r'[",;#&()\\]|^\s|\s$|^$')
_NUMBERS = re.compile(r"[0-9]{1,6}(?:(?:\s*(?:[-–—:/,;]|to|a)\s*|\s+)[0-9]{1,6}){1,3}")
_PAIRS = re.compile(r'([^,;&"]++)&([^,;&"]++)[,;]([^,;&"]++)&([^,;&"]++)')
_NO_WINNER = ("draw", "none", "nobody", "pareggio", "-")


def read_text(typed: str) -> str:
    """Text as typed, or as a JSON string where it would otherwise be misread."""
    typed = typed.strip()
    if re.fullmatch(STRING, typed):
        try:
            text: str = json.loads(typed)
            # This fails on half of a character, which could be neither stored nor written.
            return text.encode().decode()
        except ValueError:
            pass
    return typed


def write_text(text: str) -> str:
    if _NEEDS_QUOTES.search(text) or printable(text) != text or fold(text) in _NO_WINNER:
        return json.dumps(text, ensure_ascii=printable(text) != text)
    return text


def read_names(typed: str) -> list[str]:
    """`Anna, Bruno`, or the pairs `Anna & Carla, Bruno & Dario`, which seats them in turn."""
    if pairs := _PAIRS.fullmatch(typed):
        return [pairs[seat].strip() for seat in (1, 3, 2, 4)]
    names, at = [], 0
    while at < len(typed):
        found = _NAME.match(typed, at) or re.compile(r"([^,;]*+)[,;]?").match(typed, at)
        assert found
        names.append(read_text(found[1]))
        at = found.end()
    return [name for name in names if name]


def write_names(names: Sequence[str]) -> str:
    return ", ".join(map(write_text, names))


def read_winner(typed: str) -> str | None:
    return None if fold(typed) in _NO_WINNER else read_text(typed)


def write_winner(winner: str | None) -> str:
    return "draw" if winner is None else write_text(winner)


def read_points(typed: str, players: Sequence[str], key: str) -> dict[str, str]:
    """`3-1`, in the order of the players, or `Anna 3, Bruno 1`."""
    typed = typed.strip()
    if _NUMBERS.fullmatch(typed):
        numbers = re.findall("[0-9]+", typed)
        if len(numbers) == len(players) or (len(numbers), len(players)) == (2, 4):
            return dict(zip(players, numbers, strict=False))
        message = f"{quoted(typed)} gives {len(numbers)} scores for {len(players)} players"
        raise Unreadable("bad-record", message, key=key)
    named = re.findall(rf"\s*+({STRING}|[^,;]+?)[\s:=]++([0-9]{{1,6}})\s*+(?:[,;]|$)", typed[:2000])
    if not named or len(dict(named)) < len(named) or re.search(r"[0-9][-–][0-9]+$", typed):
        hint = "write the points in the order of the players, as in 3-1"
        raise Unreadable("bad-record", f"{quoted(typed)} is not a score", hint, key)
    # Either partner stands for a pair.
    return {
        read_text(name if name.startswith('"') or name in players else name.split("&")[0]): points
        for name, points in named
    }


def write_points(points: Mapping[str, int], players: Sequence[str], joiner: str) -> str:
    leading = list(players[: len(points)])
    if set(points) == set(leading) and len(points) in (len(players), 2 * (len(players) == 4)):
        return joiner.join(str(points[player]) for player in leading)
    return ", ".join(f"{write_text(player)} {scored}" for player, scored in points.items())
