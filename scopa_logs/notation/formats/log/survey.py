"""A look at the start of a log: what kind it is, and whether its keys are known."""

from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from scopa_logs.game.codes import Code
from scopa_logs.notation.cards.spellings import spellings_of
from scopa_logs.notation.formats.log.rows import LogRows
from scopa_logs.notation.formats.log.values import Value
from scopa_logs.notation.input.fields import POINTS
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.problems import LAYOUT, Unreadable
from scopa_logs.notation.rows.accounting import remark_on_unused_flags
from scopa_logs.notation.rows.layout import Kind
from scopa_logs.notation.rows.row import FileNotes, first_rows
from scopa_logs.support.messages import tr

_SAMPLE_LENGTH = 200_000
_SAMPLE_PLAYS = 300
# No round goes on for so long without a capture.
_PLAYS_WITH_A_CAPTURE = 30
_CAPTURES = {"take", "move", "table after"}


def first_values(values: Iterator[Value]) -> list[Value]:
    """Take the first values off `values`."""
    sample, length = [], 0
    for value in values:
        sample.append(value)
        length += value.size
        if length >= _SAMPLE_LENGTH:
            break
    return sample


def kind_of(sample: Sequence[Value], options: ReadOptions) -> Kind | None:
    kinds = [Kind.PLAYS, Kind.RESULTS]
    # Beside plays, the points of each side are claims, unless the sides are named too.
    if options.names("score") or (options.names("points 1") and options.names("side 1")):
        kinds.reverse()
    for kind in kinds:
        if any(map(LogRows(kind, options, FileNotes("")).holds_rows, sample)):
            return kind
    return None


class Survey:
    """Raises Unreadable unless these options read the log."""

    def __init__(self, sample: Sequence[Value], options: ReadOptions) -> None:
        self._options = options
        kind = kind_of(sample, options)
        if kind is None:
            raise _refusal(tr("no plays and no results were found in it"))
        self.kind = kind
        self._rows = first_rows(LogRows(kind, options, FileNotes("")).rows(sample), _SAMPLE_PLAYS)
        self._fields = {field for row in self._rows for field in (*row.values, *row.play_fields)}
        if lacking := self._what_it_lacks():
            raise _refusal(lacking)

    def _what_it_lacks(self) -> str | None:
        """One key may have a usual name by chance, while the others need their flags."""
        fields = self._fields
        if self.kind is Kind.RESULTS:
            # A score's keys may be `us` and `them`. They are names only if the user points at it.
            if fields & {"side 1", "players"} or self._options.names("score"):
                return None
            return tr("its results were found, but not the names of the sides")
        if not fields & {"player", "players"}:
            return tr("its cards were found, but not who played them")
        if not fields & _CAPTURES and self._must_have_captures():
            return tr("its cards were found, but not what they took")
        return None

    def _must_have_captures(self) -> bool:
        """Whether there are many plays, or they have more cards under keys that are not read."""
        metas = [row.extra for row in self._rows if "card" in row.values]
        metas += [
            cast("Mapping[str, object]", play.fields.get("meta", {}))
            for row in self._rows
            for play in row.plays
        ]
        unread = (held for meta in metas for key, held in meta.items() if key != "hand")
        has_cards = spellings_of(card for held in unread if isinstance(held, list) for card in held)
        return len(metas) >= _PLAYS_WITH_A_CAPTURE or bool(has_cards)

    def has_whole_games(self) -> bool:
        """Whether no game of plays goes on from one value to the next."""
        with_cards = [
            row for row in self._rows if row.plays or row.values.keys() & {"card", "move"}
        ]
        return self.kind is Kind.PLAYS and all(row.game_key is not None for row in with_cards)

    def remark_on_unused_flags(self, notes: FileNotes) -> None:
        fields = self._fields | set(POINTS) if "game result" in self._fields else self._fields
        remark_on_unused_flags(self._options, fields, self._rows[0], notes)


def _refusal(message: str) -> Unreadable:
    hint = tr('name its keys, as in --column card=PATH, or for results --column "points 1=PATH"')
    return Unreadable(Code.BAD_RECORD, message, hint, LAYOUT)
