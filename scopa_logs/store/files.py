"""What the archive remembers of the files that were loaded."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import polars as pl

from scopa_logs.notation.input.options import Flag, Flags
from scopa_logs.store.connection import Database
from scopa_logs.store.journal import Journal

_FILES = """
    SELECT * FROM _files LEFT JOIN (
        SELECT path, list(game_key ORDER BY number) FILTER (number IS NOT NULL) AS keys,
            list(game_key ORDER BY game_key) FILTER (number IS NULL) AS lost_keys,
            count(number) FILTER (game_id IS NULL) AS taken_out
        FROM _file_games LEFT JOIN _games USING (game_key) GROUP BY path
    ) USING (path) ORDER BY path
"""


class KnownFile(NamedTuple):
    """A file as it was when it was last loaded."""

    # Its real path, and the name that messages show.
    path: str
    name: str
    # Of the games that it has, in its order. Those that were taken out are among them.
    keys: Sequence[int]
    # Of the games that it has lost, until the user says what becomes of them.
    lost_keys: Sequence[int] = ()
    checksum: str | None = None
    flags: Flags = ()
    # How many games it has, and how many of those were taken out.
    games: int = 0
    taken_out: int = 0
    # Whether none of its games was broken or refused, so that it need not be read again.
    is_whole: bool = True
    # Whether it is still at its path, and if not, whether the user has been told.
    exists: bool = True
    was_missed: bool = False
    # Whether it was last read by a release that knew no stages.
    may_have_unread_stages: bool = False

    @property
    def held_keys(self) -> list[int]:
        return [*self.keys, *self.lost_keys]


def known_files(database: Database) -> dict[str, KnownFile]:
    """By path."""
    return {
        row["path"]: KnownFile(
            path=row["path"],
            name=row["name"],
            keys=row["keys"] or (),
            lost_keys=row["lost_keys"] or (),
            checksum=row["checksum"],
            flags=tuple(Flag(*word.split("=", 1)) for word in row["flags"] or ()),
            games=row["games"] or 0,
            taken_out=row["taken_out"] or 0,
            is_whole=row["is_whole"],
            exists=os.path.exists(row["path"]),  # noqa: PTH110  A Path raises where this says no.
            was_missed=row["was_missed"],
            may_have_unread_stages=row["may_have_unread_stages"],
        )
        for row in database.frame(_FILES).iter_rows(named=True)
    }


def loaded_path(database: Database, file: Path) -> str | None:
    """The path under which this file was loaded, however it is spelled now. It need not exist."""
    paths: list[str] = database.column("SELECT path FROM _files")
    if (real_path := storable(os.path.realpath(file))) in paths:
        return real_path
    for path in paths:
        with suppress(OSError):
            if file.samefile(path):
                return path
    return None


def storable(path: str) -> str:
    """A path need not be valid text."""
    return path.encode(errors="replace").decode()


def save(journal: Journal, by_path: Mapping[str, KnownFile | None]) -> None:
    """None forgets a file."""
    database, tables = journal.database, ["_files", "_file_games"]
    journal.keep(tables, by_path)
    database.delete(tables, "path", list(by_path))
    files = [file for file in by_path.values() if file]
    database.insert("_files", pl.DataFrame(map(_row, files), infer_schema_length=None))
    held: list[tuple[str, int, int | None]] = []
    for file in files:
        held += [(file.path, key, number) for number, key in enumerate(file.keys, 1)]
        held += [(file.path, key, None) for key in file.lost_keys]
    columns = {"path": pl.String, "game_key": pl.Int32, "number": pl.Int32}
    database.insert("_file_games", pl.DataFrame(held, columns, orient="row"))


def note_as_without_stages(database: Database, files: Sequence[KnownFile]) -> None:
    """This changes no game, and so is no step for `undo`."""
    if paths := [file.path for file in files if file.may_have_unread_stages]:
        query = "UPDATE _files SET may_have_unread_stages = false WHERE list_contains(?, path)"
        database.run(query, [paths])


def _row(file: KnownFile) -> dict[str, object]:
    return {
        "path": file.path,
        "name": file.name,
        "checksum": file.checksum,
        "flags": [f"{flag.name}={flag.value}" for flag in file.flags] or None,
        "games": file.games,
        "is_whole": file.is_whole,
        "was_missed": file.was_missed,
        "may_have_unread_stages": file.may_have_unread_stages,
    }
