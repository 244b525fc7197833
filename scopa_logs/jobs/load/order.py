"""Keeping the games of one date in the order of their file, which is their *home*."""

import datetime
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from scopa_logs.jobs.load.changes import Changes
from scopa_logs.jobs.load.comparing import Archive
from scopa_logs.store.rows import GameInfo, Placement


@dataclass
class Listing:
    """A file's stored games."""

    path: str
    # By key, and in the file's order: the source and line that each is to have.
    lines: dict[int, Placement] = field(default_factory=dict)
    # The paths of the files of which it is a later version. A mere copy succeeds none.
    succeeds: set[str] = field(default_factory=set)


def keys_by_home(archive: Archive) -> dict[str, list[int]]:
    keys = defaultdict(list)
    for game in archive.games.by_key.values():
        keys[game.placement.home].append(game.key)
    return keys


def arrange(listing: Listing, at_home: Mapping[str, list[int]], changes: Changes) -> int:
    """Put the file's games in its order. Returns how many older games that moved."""
    archive, path = changes.archive, listing.path
    evenings: defaultdict[str | None, list[GameInfo]] = defaultdict(list)
    for key in dict.fromkeys([*listing.lines, *at_home.get(path, ())]):
        game = archive.games.by_key[key]
        home = game.placement.home
        is_free = home in listing.succeeds or home not in archive.holders(key)
        if not game.is_removed and (home == path or (key in listing.lines and is_free)):
            evenings[game.date].append(game)

    moved = 0
    for games in evenings.values():
        older = [game for game in games if game.key not in changes.added]
        older.sort(key=lambda game: (game.placement.home, game.placement.place, game.key))
        before = [game.key for game in older]
        after = _with_unlisted([game.key for game in games if game.key in listing.lines], before)
        older_after = [key for key in after if key not in changes.added]
        moved += sum(was != now for was, now in zip(before, older_after, strict=True))
        _place(after, listing, changes)
    return moved


def _with_unlisted(listed: Sequence[int], before: Sequence[int]) -> list[int]:
    """The file's order, with each game that has left it still after the one that it followed.

    >>> _with_unlisted([3, 1, 5], before=[0, 1, 2, 3, 5])
    [0, 3, 1, 2, 5]
    """
    followers: dict[int | None, list[int]] = {key: [] for key in (None, *listed)}
    latest = None
    for key in before:
        if key in followers:
            latest = key
        else:
            followers[latest].append(key)
    order = followers[None]
    for key in listed:
        order += [key, *followers[key]]
    return order


def _place(keys: Sequence[int], listing: Listing, changes: Changes) -> None:
    latest_time: datetime.time | None = None
    for place, key in enumerate(keys, 1):
        game = changes.archive.games.by_key[key]
        where = listing.lines.get(key, game.placement)
        after_time = None if game.occasion.time else latest_time
        changes.place(game, Placement(where.source, where.line, listing.path, place, after_time))
        latest_time = game.occasion.time or latest_time
