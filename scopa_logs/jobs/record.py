"""The file to which `record` and `play` write a game as it goes. Each step is on disk at once."""

import os
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack
from pathlib import Path
from typing import NamedTuple, Self

from scopa_logs.game.cards import Cards, Move, name, names
from scopa_logs.game.codes import Code
from scopa_logs.game.round import Play
from scopa_logs.notation.events import DealEvent, Event, PlayEvent
from scopa_logs.notation.formats import jsonl
from scopa_logs.notation.input.encoding import decoded, detect_encoding
from scopa_logs.notation.input.file import FileFacts
from scopa_logs.notation.input.stream import Block
from scopa_logs.notation.problems import Fault
from scopa_logs.notation.record import Record, entry_of
from scopa_logs.replay.game import Game, result_event, score_event
from scopa_logs.replay.referee import replay
from scopa_logs.support.archive_files import lock_of
from scopa_logs.support.errors import ScopaError
from scopa_logs.support.files import backup_name, whole_file
from scopa_logs.support.lock_files import holding_lock
from scopa_logs.support.messages import tr

_LINE_ENDS = (b"\n", b"\r")


def _locked(path: Path) -> AbstractContextManager[None]:
    """Keep any other `record` or `play` away from `path`."""
    busy = ScopaError(tr("{path} is being recorded by another program", path=path))
    # A lock on the record itself would keep its readers out too, on Windows.
    return holding_lock(lock_of(path.resolve()), patience=0, busy=busy)


def is_under_way(game: Game) -> bool:
    return not game.finished and game.events[-1]["type"] != "result"


def play_event(player: str, move: Move) -> PlayEvent:
    return {"type": "play", "player": player, "card": name(move.card), "take": names(move.take)}


def was_typed(event: Event) -> bool:
    """Whether it is an entry, and not a score or result that followed from one."""
    return event["type"] not in ("score", "result") or bool(event.get("conceded"))


class Amendment(NamedTuple):
    """An event that belongs among those already written."""

    event: Event
    position: int
    # Whether it takes the place of the event at `position`, or goes before it.
    replaces: bool = False


class _Amended(NamedTuple):
    """An amendment that was made, with the file's lines on either side of it."""

    event: Event
    before: list[bytes]
    after: list[bytes]


class RecordFile:
    """`game` is the file's last game, replayed from the very bytes that are on disk."""

    def __init__(self, path: Path, tell: Callable[[str], None]) -> None:
        if path.suffix.lower() not in jsonl.FORMAT.suffixes:
            raise ScopaError(
                tr(
                    "{path}: the game is written as JSON Lines, so the name should end in .jsonl",
                    path=path,
                )
            )
        self.path = path
        self._tell = tell
        self.game: Game | None = None
        # What a power cut or a slip left of a last line, until it is set aside.
        self._torn_line = b""
        # The file's other lines, with their line ends, and the index of the last game's first.
        self._lines: list[bytes] = []
        self._game_start = 0
        self._encoding = "utf-8"
        # The order of the lines does not show when these were made, and `undo` needs that.
        self._amendments: list[_Amended] = []

    def __enter__(self) -> Self:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        with ExitStack() as held:
            held.enter_context(_locked(self.path))
            self._open()
            held.callback(self._close)
            self._read()
            self._set_aside_torn_line()
            self._held = held.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._held:
            # Windows cannot remove an open file.
            self._close()
            if not self._lines and not self._torn_line:
                self.path.unlink(missing_ok=True)

    def _open(self) -> None:
        self._file = self.path.open("a+b", buffering=0)

    def _close(self) -> None:
        self._file.close()

    def _read(self) -> None:
        self._file.seek(0)
        content = self._file.read()
        self._lines = content.splitlines(keepends=True)
        if self._lines:
            self._encoding = detect_encoding(content)
            self._check_is_json_lines()
            self._find_torn_line()
        for index in reversed(range(len(self._lines))):
            if jsonl.is_game_line(self._text(self._lines[index])):
                self._game_start = index
                break
        self._replay()
        if self.game and (first := self.game.first_impossible):
            raise ScopaError(
                tr(
                    "{path}:{line}: {problem}: correct that first",
                    path=self.path,
                    line=first.line,
                    problem=first.message,
                )
            )

    def _text(self, line: bytes) -> str:
        return "".join(decoded([line], self._encoding)).rstrip("\n")

    def _check_is_json_lines(self) -> None:
        is_wide = self._encoding.startswith(("utf-16", "utf-32"))
        if is_wide or self._text(self._lines[0]).lstrip("\ufeff \t")[:1] not in ("{", ""):
            raise ScopaError(
                tr("{path} is not JSON Lines in UTF-8: `convert` it first", path=self.path)
            )

    def _find_torn_line(self) -> None:
        if self._lines[-1].endswith(_LINE_ENDS):
            return
        entry = jsonl.read_line(self._text(self._lines[-1]))
        if isinstance(entry, Fault) and entry.code is Code.BAD_JSON:
            self._torn_line = self._lines.pop()

    def _set_aside_torn_line(self) -> None:
        """Move a damaged last line to a file of its own."""
        if not self._torn_line:
            return
        backup = backup_name(self.path)
        with whole_file(backup) as file:
            file.write(self._torn_line)
        self._truncate_to_lines()
        self._tell(
            tr(
                "The last line of {path} is damaged, and is kept in {backup}: {line}",
                path=self.path,
                backup=backup,
                line=self._text(self._torn_line)[:60],
            )
        )
        self._torn_line = b""

    def _replay(self) -> None:
        self.game = self._last_game_of(self._lines)

    def _last_game_of(self, lines: list[bytes]) -> Game | None:
        text = "\n".join(self._text(line) for line in lines[self._game_start :])
        block = Block(self._game_start + 1, text)
        records = list(jsonl.read_block(block, FileFacts(str(self.path))))
        return replay(records[-1]) if records else None

    def count_games(self) -> int:
        return sum(jsonl.is_game_line(self._text(line)) for line in self._lines)

    def trial(self, event: Event) -> Game:
        """The last game as it would be with one more event, which is not written."""
        assert self.game
        record = self.game.record
        next_line = len(self._lines) + 1
        entries = [*record.entries, entry_of(event)]
        return replay(Record(record.source, entries, [*record.origins, next_line]))

    def add(self, *events: Event) -> None:
        if events[0]["type"] == "game":
            self._game_start = len(self._lines)
        self._truncate_to_lines()
        text = self._encoded(*events)
        lacks_line_end = bool(self._lines) and not self._lines[-1].endswith(_LINE_ENDS)
        addition = b"\n" + text if lacks_line_end else text
        if self._file.write(addition) < len(addition):
            raise ScopaError(tr("cannot write {path}: the disk is full", path=self.path))
        if lacks_line_end:
            self._lines[-1] += b"\n"
        self._lines += text.splitlines(keepends=True)
        self._sync()

    def _encoded(self, *events: Event) -> bytes:
        # Escapes keep a file that another program saved in its one encoding.
        return jsonl.write_events(events, ascii_only=self._encoding == "cp1252")

    def add_move(self, move: Move) -> Play:
        """Write a possible move of the player to move, with any score and result that follow."""
        assert self.game
        view = self.game.to_move()
        assert view
        event = play_event(self.game.players[view.seat], move)
        after = self.trial(event)
        played = after.rounds[-1]
        assert played.state
        play = played.state.plays[-1]
        if play.scopa:
            event = {**event, "scopa": True}
        events: list[Event] = [event]
        if played.breakdown:
            events.append(score_event(after, played))
        if after.finished:
            events.append(result_event(after))
        self.add(*events)
        return play

    def trial_of_amendment(self, amendment: Amendment) -> Game:
        """The last game as it would be with the amendment, which is not written."""
        game = self._last_game_of(self._lines_with(amendment))
        assert game
        return game

    def amend(self, amendment: Amendment) -> None:
        assert self.game
        if amendment.position == len(self.game.events):
            self.add(amendment.event)
            return
        before, after = self._lines.copy(), self._lines_with(amendment)
        self._rewrite(after)
        self._amendments.append(_Amended(amendment.event, before, after))

    def _lines_with(self, amendment: Amendment) -> list[bytes]:
        assert self.game
        lines = self._lines.copy()
        if not lines[-1].endswith(_LINE_ENDS):
            lines[-1] += b"\n"
        record = self.game.record
        is_last = amendment.position == len(record.entries)
        index = len(lines) if is_last else record.line(amendment.position) - 1
        if amendment.replaces:
            del lines[index]
        lines.insert(index, self._encoded(amendment.event))
        return lines

    def _rewrite(self, lines: list[bytes]) -> None:
        """Write the file anew, so that a crash leaves either all the old lines or all the new."""
        # Windows cannot replace an open file.
        self._close()
        with whole_file(self.path) as file:
            file.writelines(lines)
        self._open()
        self._lines = lines.copy()
        self._sync()

    def undo(self, is_entry: Callable[[Event], bool] = was_typed) -> Event | None:
        """Take back the last thing that was entered, with all that followed from it."""
        assert self.game
        amended = self._amendments[-1] if self._amendments else None
        if amended and amended.after == self._lines and is_entry(amended.event):
            self._rewrite(amended.before)
            self._amendments.pop()
            return amended.event
        events = self.game.events
        for position in reversed(range(1, len(events))):
            if is_entry(events[position]):
                del self._lines[self.game.record.line(position) - 1 :]
                self._truncate_to_lines()
                self._sync()
                return events[position]
        return None

    def _truncate_to_lines(self) -> None:
        self._file.truncate(sum(len(line) for line in self._lines))

    def _sync(self) -> None:
        os.fsync(self._file.fileno())
        self._replay()


def played_in_this_deal(game: Game, seat: int) -> Cards:
    view = game.to_move()
    assert view
    deal_start = view.play_index - view.play_index % game.rules.plays_per_deal
    return sum(play.move.card for play in view.plays[deal_start:] if play.seat == seat)


def hand_amendment(game: Game, seat: int, hand: Cards) -> Amendment:
    """The `deal` line that gives a seat this hand, as it was dealt, in the deal under way.

    It goes before the deal's first play, or corrects the line that gave the seat another hand.
    """
    events, player = game.events, game.players[seat]
    first_play = _position_of_first_play(game)
    position = first_play - 1
    while (earlier := events[position])["type"] == "deal":
        if player in earlier["hands"]:
            corrected: DealEvent = {**earlier, "hands": earlier["hands"] | {player: names(hand)}}
            return Amendment(corrected, position, replaces=True)
        position -= 1
    return Amendment({"type": "deal", "hands": {player: names(hand)}}, first_play)


def _position_of_first_play(game: Game) -> int:
    """Of the deal under way. If that has no play yet, it is the record's end."""
    view = game.to_move()
    assert view
    plays_made = view.play_index % game.rules.plays_per_deal
    # Once a deal has a play, only plays can follow in it.
    return len(game.events) - plays_made
