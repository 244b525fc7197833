"""`undo`: taking back the latest `load`, `remove` or `rename` that changed anything."""

from pathlib import Path
from typing import NamedTuple

from scopa_logs.store import journal
from scopa_logs.store.connection import reading, writing
from scopa_logs.store.journal import Change
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.messages import tr


class Undone(NamedTuple):
    change: Change
    # Whether a fault came after it was undone, so that the archive may still have its `.wal`.
    was_cut_off: bool = False


class NotUndone(KeyboardInterrupt):
    """Ctrl-C came in time, and the archive is as it was."""


def undo_latest(archive: Path) -> Undone:
    """Unlike other commands, this must not simply be run again: that would undo another change."""
    change = None
    try:
        with writing(archive) as database:
            changes = journal.latest_changes(database, 1)
            if not changes:
                raise ScopaError(
                    tr(
                        "{archive} remembers no load, remove or rename that could be undone",
                        archive=database.name,
                    )
                )
            change = changes[0]
            journal.take_back(database, change)
    except (Exception, KeyboardInterrupt) as fault:
        # It may have come before the commit, in it or after it. Only the archive knows.
        if change and _is_undone(archive, change):
            return Undone(change, was_cut_off=True)
        if isinstance(fault, KeyboardInterrupt):
            raise NotUndone from None
        if change and isinstance(fault, ScopaError):
            raise ScopaError(tr("nothing was undone. {cause}", cause=fault)) from None
        raise
    return Undone(change)


def _is_undone(archive: Path, change: Change) -> bool:
    try:
        with reading(archive) as database:
            return change not in journal.latest_changes(database, journal.CHANGES_KEPT)
    except (ScopaError, KeyboardInterrupt):
        raise ScopaError(
            tr(
                "`undo` was cut off, and may have happened. Look at `scopa-logs games` before "
                "you run it again, since that would take back the change before"
            )
        ) from None
