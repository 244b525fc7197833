"""A lock that cannot be taken, for another cause than that someone has it."""

import errno
import fcntl
import os
from pathlib import Path

import duckdb
import pytest

from tests.sheets import EVENING, sheet
from tests.store.others import files_here


@pytest.mark.parametrize("number", [errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP])
@pytest.mark.parametrize("command", [["load", "r.csv"], ["record", "t.jsonl"]])
def test_a_drive_without_locks(run, monkeypatch, command, number):
    def refuse(*arguments):
        raise OSError(number, os.strerror(number))

    sheet("r.csv", *EVENING)
    monkeypatch.setattr(fcntl, "flock", refuse)
    assert "cannot lock files" in run(*command, code=2).err
    assert files_here() == ["r.csv"]


def test_a_reader_on_such_a_drive(run, monkeypatch):
    def refuse(path, *arguments, **options):
        cause = os.strerror(errno.ENOLCK)
        raise duckdb.IOException(f'IO Error: Could not set lock on file "{path}": {cause}')

    run("load", sheet("r.csv", *EVENING))
    monkeypatch.setattr(duckdb, "connect", refuse)
    assert "cannot lock files" in run("games", code=2).err


def test_a_lock_file_of_another_account(run, monkeypatch):
    def open_but_not_the_lock(path, *arguments, os_open=os.open, **options):
        if str(path).endswith(".lock"):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), path)
        return os_open(path, *arguments, **options)

    Path(".scopa.duckdb.lock").touch()
    monkeypatch.setattr(os, "open", open_but_not_the_lock)
    said = run("load", sheet("r.csv", *EVENING), code=2).err
    assert ".scopa.duckdb.lock belongs to another account" in said
