"""Faults are told apart by DuckDB's words. Those of Windows are imitated."""

import ctypes
import sys
from pathlib import Path

import duckdb
import pytest

from scopa_logs.store import faults
from scopa_logs.store.connection import reading, writing
from scopa_logs.support.errors import ScopaError
from tests.games import save, simulated

pytestmark = pytest.mark.usefixtures("real_creation")

ARCHIVE = Path("scopa.duckdb")
CANNOT_OPEN = 'IO Error: Cannot open file "C:\\club\\scopa.duckdb": '
CANNOT_WRITE = 'Could not write file "C:\\club\\scopa.duckdb.wal" (error in WriteFile): '


@pytest.mark.parametrize(
    "cause",
    [
        "The process cannot access the file because it is being used by another process.\r\n",
        "Impossibile accedere al file.\r\n\nFile is already open in \nC:\\python.exe (PID 8252)",
    ],
)
@pytest.mark.parametrize("opened", [reading, writing])
def test_on_windows_a_writer_is_waited_for(run, monkeypatch, opened, cause):
    run("load", save("a.jsonl", simulated()))
    connect, open_path, refusals = duckdb.connect, Path.open, [cause] * 3

    def connect_once_free(*arguments, **options):
        if refusals:
            raise duckdb.IOException(CANNOT_OPEN + refusals.pop())
        return connect(*arguments, **options)

    def open_once_free(path, *arguments, **options):
        if refusals and path.name == ARCHIVE.name:
            raise PermissionError(13, "Permission denied")
        return open_path(path, *arguments, **options)

    monkeypatch.setattr(duckdb, "connect", connect_once_free)
    monkeypatch.setattr(Path, "open", open_once_free)
    with opened(ARCHIVE, patience=60) as database:
        assert database.value("select count(*) from games") == 1


@pytest.mark.parametrize(
    "error",
    [
        duckdb.IOException(f"IO Error: {CANNOT_WRITE}There is not enough space on the disk.\r\n"),
        duckdb.TransactionException(f"Failed to commit: {CANNOT_WRITE}The disk is full.\r\n"),
        duckdb.FatalException(f"Failed to create checkpoint: {CANNOT_WRITE}The disk is full.\r\n"),
    ],
)
def test_a_full_disk_on_windows(error):
    with pytest.raises(ScopaError, match="make room"), writing(ARCHIVE, create=True):
        raise error


def test_a_full_disk_on_a_french_windows(monkeypatch):
    french = "Espace insuffisant sur le disque."
    with monkeypatch.context() as windows, pytest.raises(ScopaError, match="make room"):
        windows.setattr(sys, "platform", "win32")
        wordings = {112: french}
        windows.setattr(ctypes, "FormatError", lambda n: wordings.get(n, "Autre."), raising=False)
        with faults.explained("scopa.duckdb", ARCHIVE):
            raise duckdb.IOException(f"IO Error: {CANNOT_WRITE}{french}\r\n")


@pytest.mark.parametrize(
    "words",
    ["clock", "quota", "interrupted", "x: No space left on device", "Could not set lock on file"],
)
def test_the_words_of_a_path_or_a_value_decide_nothing(run, words):
    path = Path(words, "scopa.duckdb")
    run("load", save("a.jsonl", simulated()), "--db", path)
    with pytest.raises(ScopaError, match="Could not convert"), writing(path) as database:
        database.value("select ?::int", [words])
    path.write_bytes(path.read_bytes()[:5000])
    assert "Could not read" in run("games", "--db", path, code=2).err


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", b"a,b\n"),
        ("empty", b""),
        ("notes", b"x" * 8192),
        ("a.db", b"SQLite format 3\0" * 512),
    ],
)
def test_another_kind_of_file_is_left_as_it_is(run, name, content):
    Path(name).write_bytes(content)
    for command in (["games"], ["load", save("a.jsonl", simulated())]):
        assert "is not an archive" in run(*command, "--db", name, code=2).err
    assert Path(name).read_bytes() == content
