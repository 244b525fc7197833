"""What the archive remembers of the files that were loaded. It knows a file by its real path."""

import hashlib
import io
import os
from collections import defaultdict
from typing import NamedTuple

from scopa_logs.notation.headings import Holds
from scopa_logs.notation.options import ReadOptions
from scopa_logs.notation.sources import Source
from scopa_logs.notation.stream import CHUNK_BYTES
from scopa_logs.store.connection import Database


class StoredFile(NamedTuple):
    """A row of `_files`: a file of which every game was stored."""

    path: str
    stamp: str
    games: int


class Membership(NamedTuple):
    """A row of `_file_games`: a file holds, or once held, this game that has no id of its own."""

    path: str
    game_key: int


def stored_path(source: Source) -> str:
    return source.real_path.encode(errors="replace").decode()


def stored_files(database: Database) -> dict[str, StoredFile]:
    rows = database.rows("SELECT path, stamp, games FROM _files")
    return {path: StoredFile(path, stamp, games) for path, stamp, games in rows}


def members_by_path(database: Database) -> defaultdict[str, set[int]]:
    members: defaultdict[str, set[int]] = defaultdict(set)
    for path, game_key in database.rows("SELECT path, game_key FROM _file_games"):
        members[path].add(game_key)
    return members


def stamp_of(source: Source, options: ReadOptions) -> str | None:
    """A checksum of a file's bytes, with the options. None if it has changed since it was found.

    That check, by its size and time, makes it safe to take the checksum after reading the games.
    """
    if source.is_stream:
        return None
    digest = hashlib.sha256()
    try:
        with io.FileIO(source.path) as file:
            while chunk := file.read(CHUNK_BYTES):
                digest.update(chunk)
            stat = os.fstat(file.fileno())
    except OSError:
        return None
    if stat.st_size != source.size or stat.st_mtime_ns != source.modified_ns:
        return None
    return f"{digest.hexdigest()} {_options_text(options)}"


def _options_text(options: ReadOptions) -> str:
    # A fixed format, which archives hold. If it changed, each of their files would be read anew.
    columns = tuple((column.field, column.path) for column in options.columns)
    text = (
        f"ReadOptions(rules={options.rules!r}, deck={options.deck!r}, "
        f"date_order={options.date_order!r}, columns={columns!r})"
    )
    if options.encoding:
        text += f" {options.encoding}"
    if options.card_numbers:
        text += f" {options.card_numbers.label}"
    if options.constants:
        text += f" {[tuple(constant) for constant in options.constants]}"
    if any(column.holds is not Holds.EITHER for column in options.columns):
        text += f" {[column.holds.name for column in options.columns]}"
    return text
