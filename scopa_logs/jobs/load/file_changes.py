"""What a file that was loaded before has lost and gained since.

A game without an id is known only by its content. So when one is corrected, its file seems to
have lost a game and gained another, just as if the file had been reused for another evening.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field

from scopa_logs.jobs.load.matching import Matcher
from scopa_logs.replay.batch import ReplayedPart
from scopa_logs.store.catalogue import StoredGame
from scopa_logs.store.packing import Packed
from scopa_logs.store.writer import Writer

# Barely begun games are compared one by one with a file's new games, so both are bounded.
_MOST_BARELY_BEGUN = 20
_MOST_NEW_GAMES = 200


@dataclass
class FileChanges:
    """A game's *number* is its place in the file, from 1. Several games may share a line."""

    # Stored games without ids that the file held, and no longer does.
    lost: list[StoredGame] = field(default_factory=list)
    # By number: the lines of its games that are not stored.
    gained: dict[int, int] = field(default_factory=dict)
    # By number: the stored game that has grown into that one. It is neither lost nor gained.
    grown: dict[int, StoredGame] = field(default_factory=dict)
    # If so, a game that seems lost may only be hidden by a typing slip.
    has_broken_games: bool = False


def changes_of(
    parts: Iterable[ReplayedPart[Packed | None]], member_keys: set[int], writer: Writer
) -> FileChanges:
    """Compare a file's games with those that it held when it was loaded. This stores nothing."""
    changes, matcher = FileChanges(), Matcher(writer)
    keys_found: set[int] = set()
    new_without_id: dict[int, Packed] = {}
    number = 0
    for part in parts:
        if part.error:
            changes.has_broken_games = True
        for game in part.games:
            number += 1
            packed = game.extract
            if packed is None:
                changes.has_broken_games = True
            elif stored := matcher.match_next(packed):
                keys_found.add(stored.key)
            else:
                changes.gained[number] = game.line
                if packed.own_id is None and len(new_without_id) < _MOST_NEW_GAMES:
                    new_without_id[number] = packed
    changes.lost = [writer.catalogue.by_key[key] for key in sorted(member_keys - keys_found)]
    _pair_grown_games(changes, new_without_id, matcher)
    return changes


def _pair_grown_games(changes: FileChanges, new_games: dict[int, Packed], matcher: Matcher) -> None:
    """A game stored with under four plays has no prefix hash, and is looked for in its own file."""
    barely_begun = [game for game in changes.lost if not game.finished and not game.prefix_hash]
    for stored in barely_begun[:_MOST_BARELY_BEGUN]:
        for number, new in new_games.items():
            if number not in changes.grown and not matcher.difference(stored, new):
                changes.grown[number] = stored
                changes.lost.remove(stored)
                del changes.gained[number]
                break
