"""What was passed over in reading, and how what was in doubt was read."""

from collections.abc import Iterator

from scopa_logs.notation.notes import Notes, Remark, Skip, Skipped
from scopa_logs.replay.tally import Tally
from scopa_logs.support.messages import and_list, tr, tr_noop, tr_plural

_FILES_NAMED = 3
_CAUSES_SHOWN = 10
_REMARKS_SHOWN = 20
# For one, and for several.
_SKIPPED = {
    Skip.TITLE: (tr_noop("{count:,} title row"), tr_noop("{count:,} title rows")),
    Skip.HEADINGS: (
        tr_noop("{count:,} further row of headings"),
        tr_noop("{count:,} further rows of headings"),
    ),
    Skip.NO_CARD: (tr_noop("{count:,} row with no card"), tr_noop("{count:,} rows with no card")),
    Skip.NO_GAME: (tr_noop("{count:,} row with no game"), tr_noop("{count:,} rows with no game")),
    Skip.TOTALS: (tr_noop("{count:,} row of totals"), tr_noop("{count:,} rows of totals")),
    Skip.BYE: (tr_noop("{count:,} bye"), tr_noop("{count:,} byes")),
    Skip.UNPLAYED: (
        tr_noop("{count:,} row not yet played"),
        tr_noop("{count:,} rows not yet played"),
    ),
    Skip.TAB: (
        tr_noop("{count:,} tab without the headings"),
        tr_noop("{count:,} tabs without the headings"),
    ),
    Skip.HIDDEN_TAB: (tr_noop("{count:,} hidden tab"), tr_noop("{count:,} hidden tabs")),
}


def passed_over_lines(tally: Tally) -> Iterator[str]:
    """All of it, for the terminal."""
    yield from _files_passed_over(tally)
    for reason, skipped in tally.notes.skipped.items():
        yield _skipped_line(reason, skipped)
    remarks = remark_lines(tally.notes)
    for remark in remarks[:_REMARKS_SHOWN]:
        yield tr("note: {remark}", remark=remark)
    if len(remarks) > _REMARKS_SHOWN:
        yield tr("note: and {count:,} more like these", count=len(remarks) - _REMARKS_SHOWN)


def skipped_counts(notes: Notes) -> dict[str, int]:
    return {reason.value: skipped.count for reason, skipped in notes.skipped.items()}


def remark_lines(notes: Notes) -> list[str]:
    return [_remark_line(remark) for remark in notes.remarks.values()]


def _remark_line(remark: Remark) -> str:
    line = f"{remark.place}: {remark.message}"
    if remark.count == 1:
        return line
    return tr("{remark} (and {count:,} more like it)", remark=line, count=remark.count - 1)


def _skipped_line(reason: Skip, skipped: Skipped) -> str:
    what = tr_plural(*_SKIPPED[reason], skipped.count)
    if skipped.count > len(skipped.places):
        return tr("Passed over {what}, first at {place}", what=what, place=skipped.places[0])
    return tr("Passed over {what}: {places}", what=what, places=and_list(skipped.places))


def _files_passed_over(tally: Tally) -> Iterator[str]:
    """Remarks on the files of a folder that were no records, with the cause where it helps."""
    files = tally.passed_over
    if not files:
        return
    with_cause = [file for file in files if file.cause]
    if with_cause or len(files) > _FILES_NAMED:
        yield tr_plural(
            "Passed over {count:,} file with no record",
            "Passed over {count:,} files with no record",
            len(files),
        )
    else:
        yield tr_plural(
            "Passed over {count:,} file with no record: {names}",
            "Passed over {count:,} files with no record: {names}",
            len(files),
            names=and_list([file.name for file in files]),
        )
    for file in with_cause[:_CAUSES_SHOWN]:
        yield f"  {file.name}: {file.cause}"
    proposed = next((file for file in with_cause if "\n--" in (file.hint or "")), None)
    if proposed and proposed.hint:
        advice, flags = proposed.hint.split("\n", maxsplit=1)
        yield tr("For {file}: {advice}", file=proposed.name, advice=advice)
        yield f"  {flags}"
