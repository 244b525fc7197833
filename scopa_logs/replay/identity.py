"""What makes two records the same game.

Ids made here are stored in archives, so the bytes that are hashed must never change.
"""

import struct
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from scopa_logs.replay.game import Game
from scopa_logs.support.text import fold

# A card and what it took.
_PLAY = struct.Struct("<xQQ")
# A round's mark, its table, its dealer and four plays: enough that no other game starts alike.
_STEM_BYTES = 10 + 4 * _PLAY.size


class Fingerprint(NamedTuple):
    """A game without its names, so that it outlasts a `rename`."""

    digest: str
    # Shared by the longer and shorter records of one game. None if there are too few plays.
    stem: str | None


def course(game: Game) -> bytes:
    """The opening tables and plays, or scores where there are none. It grows by appending."""
    parts = []
    for played in game.rounds:
        if state := played.state:
            parts.append(b"R" + state.opening_table.to_bytes(8, "little"))
            # The dealer tells who made the plays, and until the first of them may be a guess.
            parts.append(bytes([played.dealer] * bool(state.plays)))
            parts += [_PLAY.pack(*play.move) for play in state.plays]
        elif played.points is not None:
            parts.append(f"S{played.points}".encode())
    if game.conceded or (game.finished and not game.rounds):
        parts.append(f"T{game.totals}{game.winners}".encode())
    return b"".join(parts)


def fingerprint(game: Game) -> Fingerprint:
    head = f"{game.header.get('date')}|{game.rules.players}|{game.rules.canonical_key}|".encode()
    moves = course(game)
    has_stem = moves.startswith(b"R") and len(moves) >= _STEM_BYTES
    return Fingerprint(_hash(head + moves), _hash(head + moves[:_STEM_BYTES]) if has_stem else None)


def line_up(players: Sequence[str]) -> str:
    """The players in their seats, equal for every spelling of them."""
    return "\n".join(map(fold, players))


def made_id(digest: str, players: str, copy: int) -> str:
    """The id of a game that has none: copy number `copy`, from 1, with this line-up."""
    return short_hash(f"{digest}|{players}|{copy}")


def short_hash(text: str) -> str:
    return _hash(text.encode())[:12]


def difference(old: Game, new: Game) -> str | None:
    """Why two records are not one game, or None if one is the other or a part of it.

    The players are left to the caller, who knows which names were merged.
    """
    before, after = course(old), course(new)
    if old.rules.canonical_key != new.rules.canonical_key:
        return "other rules"
    if not (after.startswith(before) or before.startswith(after)):
        return "other plays or another ending" if before.startswith(b"R") else "other scores"
    dates = old.header.get("date"), new.header.get("date")
    if dates[0] != dates[1] and not (None in dates and before.startswith(b"R")):
        return "another date"
    return None


def progress(game: Game) -> tuple[int, bool]:
    """Orders the records of one game from the earliest to the latest."""
    return len(course(game)), game.finished


def _hash(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
