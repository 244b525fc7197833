"""A look at the start of a log: what kind it is, and whether its keys are known."""

from collections.abc import Iterable, Iterator, Sequence

from scopa_logs.game.codes import Code
from scopa_logs.notation.formats.log.key_names import fields_suggested_by
from scopa_logs.notation.formats.log.proposal import Proposal, propose
from scopa_logs.notation.formats.log.rows import LogRows
from scopa_logs.notation.formats.log.values import Value
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.notation.notes import Topic
from scopa_logs.notation.problems import Unreadable
from scopa_logs.notation.rows.flags import remark_on_unused_flags
from scopa_logs.notation.rows.layout import FIELDS_OF, Kind
from scopa_logs.notation.rows.row import FileNotes, Row
from scopa_logs.support.messages import tr

_SAMPLE_LENGTH = 200_000
_SAMPLE_PLAYS = 300
_CAPTURES = {"take", "move", "table after"}


def sample_of(values: Iterator[Value]) -> list[Value]:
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
    if any(column.field in ("points 1", "score") for column in options.columns):
        kinds.reverse()
    for kind in kinds:
        if any(map(LogRows(kind, options, FileNotes("")).holds_rows, sample)):
            return kind
    return None


class Survey:
    """Raises Unreadable, with the flags that seem to read the log, unless these options do."""

    def __init__(self, sample: Sequence[Value], options: ReadOptions) -> None:
        self._sample = sample
        self._options = options
        kind = kind_of(sample, options)
        if kind is None:
            raise self._refusal(tr("no plays and no results were found in it"))
        self.kind = kind
        self._trial = LogRows(kind, options, FileNotes(""))
        self._rows = _first_rows(self._trial.rows(sample))
        self._fields = {field for row in self._rows for field in (*row.values, *row.play_fields)}
        if lacking := self._what_it_lacks():
            raise self._refusal(lacking)

    def _what_it_lacks(self) -> str | None:
        """One key may have a usual name by chance, while the others need their flags."""
        fields = self._fields
        if self.kind is Kind.RESULTS:
            # A score's keys may be `us` and `them`. They are names only if the user points at it.
            if fields & {"side 1", "players"} or self._trial.keys.is_named_by_user("score"):
                return None
            return tr("its results were found, but not the names of the sides")
        if not fields & {"player", "players"}:
            return tr("its cards were found, but not who played them")
        if not fields & _CAPTURES and self._proposal().columns.keys() & _CAPTURES:
            return tr("its cards were found, but not what they took")
        return None

    def _proposal(self) -> Proposal:
        return propose(value.parsed for value in self._sample)

    def _refusal(self, message: str) -> Unreadable:
        if proposal := self._proposal():
            return Unreadable(Code.BAD_RECORD, message, proposal.hint())
        hint = tr(
            'name its keys, as in --column card=PATH, or for results --column "points 1=PATH"'
        )
        return Unreadable(Code.BAD_RECORD, message, hint)

    def has_whole_games(self) -> bool:
        """Whether no game of plays goes on from one value to the next."""
        with_cards = [row for row in self._rows if _count_of_entries(row)]
        return self.kind is Kind.PLAYS and all(row.game_key is not None for row in with_cards)

    def add_remarks(self, notes: FileNotes) -> None:
        remark_on_unused_flags(self._options, self._fields, self._rows[0], notes)
        # An app's author would take silence to mean that its scores were checked.
        keys = self._trial.keys
        columns = {
            field: key
            for field, key in fields_suggested_by(sorted(keys.other_keys)).items()
            if field in FIELDS_OF[self.kind] - self._fields and not keys.is_named_by_user(field)
        }
        if columns:
            message = tr(
                "some keys were not read, and so not checked; if they are what they seem, add "
                "{flags}",
                flags=Proposal(columns).flags(),
            )
            # One remark stands for all of a run's files.
            notes.notes.remark("", Topic.UNREAD_KEYS, notes.source, message)


def _count_of_entries(row: Row) -> int:
    """Its plays, or 1 for a result."""
    if row.values.keys() & {"card", "move", "points 1", "score"}:
        return 1
    return len(row.plays)


def _first_rows(all_rows: Iterable[Row]) -> list[Row]:
    rows, entries = [], 0
    for row in all_rows:
        rows.append(row)
        entries += _count_of_entries(row)
        if entries >= _SAMPLE_PLAYS:
            break
    return rows
