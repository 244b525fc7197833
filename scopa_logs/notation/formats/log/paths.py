"""Dotted paths into JSON. A key that is literally so named wins.

>>> value_at({"chosen": [25, [1, 13]]}, "chosen.0"), value_at({"a.b": 1, "a": {"b": 2}}, "a.b")
(25, 1)
>>> value_at({"won": [{"id": "4B"}, {"id": "3S"}]}, "won.id")
['4B', '3S']
"""

from functools import lru_cache
from typing import NamedTuple


class Step(NamedTuple):
    """A path, parted into its first key and the rest, which may be empty."""

    key: str
    rest: str


@lru_cache(maxsize=256)
def first_steps(path: str) -> tuple[Step, ...]:
    """Each way to begin a path, the longest key first."""
    dots = [index for index, character in enumerate(path) if character == "."]
    return (Step(path, ""), *(Step(path[:dot], path[dot + 1 :]) for dot in reversed(dots)))


def value_at(node: object, path: str) -> object:
    """None if there is nothing. In a list a step is an index from 0, or else a key of each item."""
    if not path:
        return node
    if isinstance(node, dict):
        for key, rest in first_steps(path):
            if key in node:
                return value_at(node[key], rest)
    elif isinstance(node, list):
        index, rest = first_steps(path)[-1]
        if index.isdecimal() and len(index) < 10:
            return value_at(node[int(index)], rest) if int(index) < len(node) else None
        found = [value_at(item, path) for item in node]
        return None if None in found else found
    return None


def joined(path: str, step: object) -> str:
    return f"{path}.{step}" if path else str(step)
