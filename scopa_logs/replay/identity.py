"""What makes two records the same game.

Ids made here are stored in archives, so the bytes that are hashed must never change.
"""

import datetime
import re
import struct
from collections.abc import Sequence
from hashlib import blake2b
from typing import NamedTuple

from scopa_logs.notation.stages import NO_STAGE, Stage, read_stage
from scopa_logs.replay.game import Game
from scopa_logs.support.text import fold

_ROUND_MARK, _SCORE_MARK, _ENDING_MARK = b"R", b"S", b"T"
_TABLE = struct.Struct("<Q")
_DEALER = struct.Struct("<B")
# A zero byte, the card, and what it took.
_PLAY = struct.Struct("<xQQ")
# A round's start and four plays: enough that no other game starts alike.
_PREFIX_PLAYS = 4
_PREFIX_BYTES = len(_ROUND_MARK) + _TABLE.size + _DEALER.size + _PREFIX_PLAYS * _PLAY.size


class Fingerprint(NamedTuple):
    """A game without its names, so that it outlasts a `rename`."""

    # Of its date, its rules and its whole history.
    digest: str
    # The same up to the fourth play, and so shared by the longer and shorter records of a game.
    # None if there are too few plays: then an equal game may be a coincidence.
    prefix_hash: str | None


class ContentKey(NamedTuple):
    """What identifies a game that has no id. If it has too few plays, so does its `Occasion`."""

    digest: str
    seating_key: str


class Occasion(NamedTuple):
    """Tells equal results apart. It is in no hash, and None disagrees with nothing."""

    time: datetime.time | None
    # Folded.
    event: str | None
    stage: Stage = NO_STAGE

    def agrees_with(self, other: "Occasion") -> bool:
        for mine, theirs in ((self.time, other.time), (self.event, other.event)):
            if mine is not None and theirs is not None and mine != theirs:
                return False
        return not self.stage.differs_from(other.stage)


class Progress(NamedTuple):
    """Orders the records of one game from the earliest to the latest."""

    history_length: int
    finished: bool


def history(game: Game) -> bytes:
    """The opening tables and plays, or scores where there are none. It grows by appending."""
    parts = []
    for played in game.rounds:
        if state := played.state:
            parts.append(_ROUND_MARK + _TABLE.pack(state.opening_table))
            # The dealer tells who made the plays, and until the first of them may be a guess.
            if state.moves:
                parts.append(_DEALER.pack(played.dealer))
            parts += [_PLAY.pack(move.card, move.take) for move in state.moves]
        elif played.points is not None:
            parts.append(_SCORE_MARK + str(played.points).encode())
    if game.conceded or (game.finished and not game.rounds):
        parts.append(_ENDING_MARK + f"{game.totals}{game.winners}".encode())
    return b"".join(parts)


def fingerprint(game: Game) -> Fingerprint:
    circumstances = (
        f"{game.header.get('date')}|{game.rules.players}|{game.rules.canonical_key}|".encode()
    )
    played = history(game)
    digest = _hash(circumstances + played)
    if not played.startswith(_ROUND_MARK) or len(played) < _PREFIX_BYTES:
        return Fingerprint(digest, prefix_hash=None)
    return Fingerprint(digest, prefix_hash=_hash(circumstances + played[:_PREFIX_BYTES]))


def occasion_of(time: str | None, event: str | None, stage: str | None) -> Occasion:
    # Times are local, so any offset is dropped.
    local_time = datetime.time.fromisoformat(re.split("[+-]", time)[0]) if time else None
    return Occasion(local_time, fold(event) if event else None, read_stage(stage))


def seating_key(players: Sequence[str]) -> str:
    """The players in their seats, equal for every spelling of them."""
    return "\n".join(map(fold, players))


def generated_id(content: ContentKey, copy: int) -> str:
    """The id of a game that has none. `copy` is its number among equal games, from 1."""
    return short_hash(f"{content.digest}|{content.seating_key}|{copy}")


def short_hash(text: str) -> str:
    return _hash(text.encode())[:12]


def is_one_game(old: Game, new: Game) -> bool:
    """Whether one record is the other, or a part of it.

    The players are left to the caller, who knows which names were merged.
    """
    if old.rules.canonical_key != new.rules.canonical_key:
        return False
    old_history, new_history = history(old), history(new)
    if not (new_history.startswith(old_history) or old_history.startswith(new_history)):
        return False
    old_date, new_date = old.header.get("date"), new.header.get("date")
    if old_date is None or new_date is None:
        # Where the plays agree, a date that only one of them gives is no disagreement.
        return old_date == new_date or old_history.startswith(_ROUND_MARK)
    return old_date == new_date


def progress(game: Game) -> Progress:
    return Progress(len(history(game)), game.finished)


def _hash(data: bytes) -> str:
    return blake2b(data, digest_size=16).hexdigest()
