"""A file to which a game is written as it is played. Each step is on disk before the next."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from scopa_logs.notation import jsonl
from scopa_logs.notation.events import Event
from scopa_logs.notation.record import ReadOptions, Record
from scopa_logs.notation.stream import decode
from scopa_logs.notation.tidy import Tidier
from scopa_logs.replay.game import Game
from scopa_logs.replay.problems import BROKEN
from scopa_logs.replay.referee import replay
from scopa_logs.support.errors import ScopaError


class Journal:
    """`game` is the file's last game, replayed from the very bytes that are on disk."""

    def __init__(self, path: Path) -> None:
        if path.suffix.lower() not in (".jsonl", ".ndjson"):
            raise ScopaError(f"{path}: record writes JSON Lines, so the name should end in .jsonl")
        self.path = path
        self.game: Game | None = None
        # What a power cut left of a last line, if anything. The next step overwrites it.
        self.torn = ""

    def __enter__(self) -> Self:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._file = self.path.open("a+b", buffering=0)
        try:
            self._lock()
            self._read()
        except BaseException:
            self._file.close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        if not self._lines and not self.torn:
            self.path.unlink(missing_ok=True)
        self._file.close()

    def _lock(self) -> None:
        with suppress(ImportError):
            import fcntl

            try:
                fcntl.flock(self._file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise ScopaError(f"{self.path} is being recorded by another program") from None

    def _read(self) -> None:
        self._file.seek(0)
        self._lines = self._file.read().splitlines(keepends=True)
        if self._lines and decode(self._lines[0]).lstrip("\ufeff \t\r\n")[:1] not in ("{", ""):
            raise ScopaError(f"{self.path} is not JSON Lines in UTF-8: `convert` it first")
        last = self._lines[-1] if self._lines else b"\n"
        if not last.endswith((b"\n", b"\r")) and last.strip() and not jsonl.is_whole(last):
            self.torn = decode(self._lines.pop())
        starts = (
            at for at in reversed(range(len(self._lines))) if jsonl.is_game_line(self._lines[at])
        )
        self._start = next(starts, 0)
        self._replay()
        if self.game and self.game.status == BROKEN:
            first = self.game.errors[0]
            raise ScopaError(f"{self.path}:{first.line}: {first.message}: correct that first")

    def _replay(self) -> None:
        text = b"\n".join(line.rstrip(b"\r\n") for line in self._lines[self._start :])
        tidier = Tidier(ReadOptions(), lambda: None)
        records = list(jsonl.read_lines(str(self.path), text, self._start + 1, tidier))
        self.game = replay(records[-1]) if records else None

    def trial(self, *events: Event) -> Game:
        """The last game as it would be with these events, which are not written."""
        assert self.game
        longer = [*self.game.record.events, *events]
        lines = [
            *self.game.record.lines,
            *range(len(self._lines) + 1, len(self._lines) + 1 + len(events)),
        ]
        return replay(Record(str(self.path), longer, lines))

    def add(self, *events: Event) -> None:
        if events[0]["type"] == "game":
            self._start = len(self._lines)
        self._file.truncate(sum(map(len, self._lines)))
        text = jsonl.write_game(events)
        opening = b"\n" if self._lines and not self._lines[-1].endswith((b"\n", b"\r")) else b""
        if self._file.write(opening + text) < len(opening + text):
            raise ScopaError(f"cannot write {self.path}: the disk is full")
        if opening:
            self._lines[-1] += opening
        self._lines += text.splitlines(keepends=True)
        self._sync()

    def undo(self) -> Event | None:
        """Take back the last thing that was entered, with the score that followed from it."""
        assert self.game
        events = self.game.record.events
        for at in reversed(range(1, len(events))):
            if events[at]["type"] not in ("score", "result") or events[at].get("conceded"):
                del self._lines[self.game.record.lines[at] - 1 :]
                self._file.truncate(sum(map(len, self._lines)))
                self._sync()
                return events[at]
        return None

    def _sync(self) -> None:
        os.fsync(self._file.fileno())
        self.torn = ""
        self._replay()
