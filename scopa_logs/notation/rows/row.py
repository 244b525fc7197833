"""A row, with its cells sorted into fields."""

from collections.abc import Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from scopa_logs.notation.cards.spellings import split_cards
from scopa_logs.notation.input.file import FileFacts
from scopa_logs.notation.input.notes import Notes, Skip, Topic, Unread
from scopa_logs.notation.moves import read_move, split_moves
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.raw import RawEvent
from scopa_logs.notation.record import Capture, Origin
from scopa_logs.notation.rows.layout import Layout
from scopa_logs.notation.stated_rules import Settings

# What people put in a cell to say that it is empty.
DASHES = ("-", "–", "—", "/")
# The fields of a play, in the order in which `row_play` takes them.
PLAY_FIELDS = ("player", "card", "take", "move", "scopa", "note", "table", "table after", "hand")
# Looking up a member of an enum is slow, for something that every play needs.
_LISTED = Capture.LISTED


class RowPlay(RawEvent):
    origin: int | Origin = 0

    def showing(self, name: str) -> object:
        return self.shown.get(name) if self.shown else None


def row_play(
    player: object,
    card: object,
    take: object,
    move: object,
    scopa: object,
    note: object,
    table: object,
    table_after: object,
    hand: object,
    meta: Mapping[str, object] | None,
    origin: int | Origin,
) -> RowPlay:
    """A play from its fields as they were written. What is not given is None."""
    fields = {"card": card} if player is None or player == "" else {"player": player, "card": card}
    play = RowPlay("play", fields, _LISTED, None, None, None, origin)
    if take is not None:
        fields["take"] = take if type(take) is list else listed(take)
    if scopa is not None:
        play.put("scopa", scopa)
    if move is not None:
        _fill_from_move(play, str(move).strip())
    if note is not None:
        play.put("note", note)
    if table is not None or table_after is not None or hand is not None:
        play.shown = {}
        if table is not None:
            play.shown["table"] = listed(table)
        if table_after is not None:
            play.shown["table after"] = listed(table_after)
        if hand is not None:
            play.shown["hand"] = listed(hand)
            # The notation has no place for it but this.
            meta = {**meta, "hand": hand} if meta else {"hand": hand}
    if meta:
        fields["meta"] = meta
    return play


def _fill_from_move(play: RowPlay, text: str) -> None:
    """Give a play the card, the capture and the claim that its `move` holds."""
    moves = split_moves(text)
    # A card in words has spaces in it.
    move = read_move(moves[0] if len(moves) == 1 else text)
    play.fields["card"] = move.card
    if move.take:
        play.fields["take"] = move.take
    elif move.implied_capture and not play.fields.get("take"):
        play.capture = Capture.ONLY_CAPTURE
    if move.claims_scopa:
        play.fields["scopa"] = True


def listed(written: object) -> list[object]:
    """The cards of a capture or a table, which may also be a text, one card, or nothing."""
    if isinstance(written, list):
        return written
    if written is None or written is False or written in DASHES:
        return []
    return list(split_cards(written)) if isinstance(written, str) else [written]


@dataclass(slots=True)
class Row:
    """A row of a sheet or an object of a log. It may also be a log's whole list of plays."""

    layout: Layout
    line: int
    # The filled cells: by field, and for the other columns by heading.
    values: dict[str, object] = field(default_factory=dict)
    extra: Mapping[str, object] = field(default_factory=dict)
    error: Unreadable | None = None
    # The row's rules, if they were inferred from a title or from its `event` cell.
    title_rules: Settings | None = None

    # In a sheet: its number, and its own cell of a date, which may be a real one.
    number: int = 0
    date_cell: object = None
    # Whether its title or its tab's name marks a new evening's games, but gives no whole date. No
    # date is carried down to such a row.
    is_under_dateless_title: bool = False
    # Whether its score is a cell that is merged with the one above.
    shares_score_above: bool = False
    # Whether it is struck out, or what stands above or around it says that it does not count.
    is_void: bool = False
    # From 1, if it stands for one of several games that were written in one row.
    game_of_match: int = 0

    # In a nested log: where it stands, such as `hands.0.turns`.
    path: str | None = None
    # What the objects around it have besides fields.
    around: Mapping[str, object] | None = None
    # Whether it is the first of its list, or the whole of it.
    opens_list: bool = False
    # Equal for the lists of one game, where the nesting shows which those are.
    game_key: object = None
    # Of a whole list. `values` then holds what the enclosing objects say.
    plays: Sequence[RowPlay] = ()
    # The fields that any of those plays has.
    play_fields: Set[str] = frozenset()

    def origin(self, main_field: str | None) -> Origin:
        """`main_field` has the cell to point at when no single field is to blame."""
        columns = self.layout.columns
        if not columns or not self.number:
            return Origin(self.line, self.path)
        main = columns.get(main_field or "") or next(iter(columns.values()))
        return Origin(self.line, main, self.number, columns)

    def has(self, name: str) -> bool:
        """Whether this field holds more than a dash."""
        return self.values.get(name, "-") not in DASHES

    def set_aside(self, name: str) -> str:
        """Treat a field's cell as one that gave no field. Returns its heading."""
        heading = self.layout.heading_of(name)
        self.extra = {**self.extra, heading: self.values.pop(name)}
        return heading

    def filled(self, *names: str) -> dict[str, object]:
        """Those of these fields that hold more than a dash."""
        values, found = self.values, {}
        for name in names:
            if name in values and values[name] not in DASHES:
                found[name] = values[name]
        return found


def first_rows(all_rows: Iterable[Row], most_plays: int) -> list[Row]:
    """Up to about so many plays, or results."""
    rows, count = [], 0
    for row in all_rows:
        rows.append(row)
        count += len(row.plays) or 1
        if count >= most_plays:
            break
    return rows


@dataclass
class FileNotes:
    """Where a file's readers note what they pass over, and how they read what is in doubt."""

    source: str
    notes: Notes = field(default_factory=Notes)

    def skip(self, reason: Skip, row: Row) -> None:
        self.notes.skip(reason, self.place(row))

    def skip_tab(self, reason: Skip, tab: str | None) -> None:
        self.notes.skip(reason, f"{self.source} ({tab})")

    def remark(self, topic: Topic, row: Row, message: str) -> None:
        self.notes.remark(self.source, topic, self.place(row), message)

    def unread(self, name: str, claim: str | None = None) -> None:
        if name not in self.notes.unread:
            self.notes.add_unread(name, Unread(self.source, claim))

    def place(self, row: Row) -> str:
        within = row.layout.tab or row.path
        return f"{self.source}:{row.line} ({within})" if within else f"{self.source}:{row.line}"


class RowContext(NamedTuple):
    """What the readers of one file's rows share."""

    facts: FileFacts
    notes: FileNotes
    # In a program's log a `game` is an id wherever it stands, and equal results are no slip.
    is_log: bool = False
