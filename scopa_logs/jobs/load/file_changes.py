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
    # Stored games without ids that the file held, and no longer does.
    lost: list[StoredGame] = field(default_factory=list)
    # The lines of its games that are not stored.
    gained_lines: list[int] = field(default_factory=list)
    # By line: the stored game that has grown into the one there. It is neither lost nor gained.
    grown: dict[int, StoredGame] = field(default_factory=dict)
    # If so, a game that seems lost may only be hidden by a typing slip.
    has_broken_games: bool = False


def changes_of(
    parts: Iterable[ReplayedPart[Packed | None]], member_keys: set[int], writer: Writer
) -> FileChanges:
    """Compare a file's games with those that it held when it was loaded. This stores nothing."""
    changes, matcher = FileChanges(), Matcher(writer)
    keys_found: set[int] = set()
    new_without_id: list[Packed] = []
    for part in parts:
        if part.error:
            changes.has_broken_games = True
        for game in part.games:
            packed = game.extract
            if packed is None:
                changes.has_broken_games = True
            elif stored := matcher.find(packed):
                keys_found.add(stored.key)
            else:
                changes.gained_lines.append(game.line)
                if packed.own_id is None and len(new_without_id) < _MOST_NEW_GAMES:
                    new_without_id.append(packed)
    changes.lost = [writer.catalogue.by_key[key] for key in sorted(member_keys - keys_found)]
    _pair_grown_games(changes, new_without_id, matcher)
    return changes


def _pair_grown_games(changes: FileChanges, new_games: list[Packed], matcher: Matcher) -> None:
    """A game stored with under four plays has no prefix hash, and is looked for in its own file."""
    barely_begun = [game for game in changes.lost if not game.finished and not game.prefix_hash]
    for stored in barely_begun[:_MOST_BARELY_BEGUN]:
        longer = next((new for new in new_games if not matcher.difference(stored, new)), None)
        if longer:
            changes.grown[longer.row.line] = stored
            changes.lost.remove(stored)
            changes.gained_lines.remove(longer.row.line)
            new_games.remove(longer)
