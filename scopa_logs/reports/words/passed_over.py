"""What was passed over in reading, and how what was in doubt was read."""

from collections.abc import Iterator, Mapping
from typing import assert_never

from scopa_logs.notation.input.notes import Notes, Remark, Skip, Skipped, Unread
from scopa_logs.replay.tally import Tally
from scopa_logs.support.messages import and_list, short_list, tr, tr_plural
from scopa_logs.support.shell import command_line
from scopa_logs.support.text import quoted

_FILES_NAMED = 3
_CAUSES_SHOWN = 10
_REMARKS_SHOWN = 20
_UNREAD_SHOWN = 30


def passed_over_lines(tally: Tally) -> Iterator[str]:
    """All of it, for the terminal."""
    yield from _files_passed_over(tally)
    for reason, skipped in tally.notes.skipped.items():
        yield _skipped_line(reason, skipped)
    remarks = remark_lines(tally.notes)
    for remark in remarks[:_REMARKS_SHOWN]:
        yield tr("note: {remark}", remark=remark)
    if len(remarks) > _REMARKS_SHOWN:
        yield tr_plural(
            "note: and {count:,} more like these",
            "note: and {count:,} more like these",
            len(remarks) - _REMARKS_SHOWN,
        )


def skipped_counts(notes: Notes) -> dict[str, int]:
    return {reason.value: skipped.count for reason, skipped in notes.skipped.items()}


def remark_lines(notes: Notes) -> list[str]:
    lines = [_remark_line(remark) for remark in notes.remarks.values()]
    return [_unread_line(notes.unread), *lines] if notes.unread else lines


def _unread_line(unread: Mapping[str, Unread]) -> str:
    files = list(dict.fromkeys(one.source for one in unread.values()))
    line = tr(
        "{files}: not read: {names}",
        files=short_list(files, _FILES_NAMED),
        names=short_list(list(map(quoted, unread)), _UNREAD_SHOWN),
    )
    claims = {one.claim: name for name, one in reversed(list(unread.items())) if one.claim}
    if not claims:
        return line
    flags = [word for claim, name in claims.items() for word in ("--column", f"{claim}={name}")]
    return tr(
        "{line}; if they are what they seem, add {flags}", line=line, flags=command_line(flags)
    )


def _remark_line(remark: Remark) -> str:
    line = f"{remark.place}: {remark.message}"
    if remark.count == 1:
        return line
    return tr_plural(
        "{remark} (and {count:,} more like it)",
        "{remark} (and {count:,} more like it)",
        remark.count - 1,
        remark=line,
    )


def _skipped_line(reason: Skip, skipped: Skipped) -> str:
    what = _counted(reason, skipped.count)
    if skipped.count > len(skipped.places):
        return tr("Passed over {what}, first at {place}", what=what, place=skipped.places[0])
    return tr("Passed over {what}: {places}", what=what, places=and_list(skipped.places))


def _counted(reason: Skip, count: int) -> str:
    match reason:
        case Skip.TITLE:
            return tr_plural("{count:,} title row", "{count:,} title rows", count)
        case Skip.HEADINGS:
            return tr_plural(
                "{count:,} further row of headings", "{count:,} further rows of headings", count
            )
        case Skip.NO_CARD:
            return tr_plural("{count:,} row with no card", "{count:,} rows with no card", count)
        case Skip.NO_GAME:
            return tr_plural("{count:,} row with no game", "{count:,} rows with no game", count)
        case Skip.TOTALS:
            return tr_plural("{count:,} row of totals", "{count:,} rows of totals", count)
        case Skip.BYE:
            return tr_plural("{count:,} bye", "{count:,} byes", count)
        case Skip.UNPLAYED:
            return tr_plural("{count:,} row not yet played", "{count:,} rows not yet played", count)
        case Skip.TAB:
            return tr_plural(
                "{count:,} tab without the headings", "{count:,} tabs without the headings", count
            )
        case Skip.HIDDEN_TAB:
            return tr_plural("{count:,} hidden tab", "{count:,} hidden tabs", count)
        case Skip.VOID:
            return tr_plural(
                "{count:,} row that is struck out or void",
                "{count:,} rows that are struck out or void",
                count,
            )
        case Skip.REPEATED_TAB:
            return tr_plural(
                "{count:,} tab that only repeats other tabs' games",
                "{count:,} tabs that only repeat other tabs' games",
                count,
            )
        case _:
            assert_never(reason)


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
