from typing import TYPE_CHECKING

from scopa_logs.cli.options import DEFAULT_DB, Db
from scopa_logs.cli.printing import remark, say
from scopa_logs.support.archive_files import log_of
from scopa_logs.support.localized import short_date
from scopa_logs.support.messages import and_list, games_phrase, short_list, tr, tr_noop

if TYPE_CHECKING:
    from scopa_logs.store.journal import Change


def undo(db: Db = DEFAULT_DB) -> None:
    """Take back the latest load, remove or rename. Run it again for the one before.

    Example: scopa-logs undo --db club.duckdb
    """
    from scopa_logs.jobs.undo import NotUndone, undo_latest

    try:
        undone = undo_latest(db)
    except NotUndone:
        remark(tr("Nothing was undone."))
        raise
    say(_what_was_undone(undone.change))
    if undone.was_cut_off and log_of(db.resolve()).exists():
        remark(
            tr(
                "note: this is still in {log}. Once the disk has room, the next command moves "
                "it into the archive. Do not run `undo` again for that",
                log=log_of(db),
            )
        )


def _what_was_undone(change: "Change") -> str:
    counts, when = change.counts, f"{short_date(change.made.date())} {change.made:%H:%M}"
    if change.command == "rename":
        old, new = change.arguments
        return tr(
            "Undid the rename of {when}: {new} is {old} again in {games}.",
            when=when,
            old=old,
            new=new,
            games=games_phrase(counts.updated),
        )
    if change.command == "remove":
        return tr(
            "Undid the remove of {when}: brought back {games} ({ids}).",
            when=when,
            games=games_phrase(counts.removed),
            ids=short_list(change.arguments),
        )
    effects = {
        tr_noop("took out {games}"): counts.added,
        tr_noop("brought back {games}"): counts.removed,
        tr_noop("restored the earlier record of {games}"): counts.updated,
        tr_noop("restored the order of {games}"): counts.reordered,
    }
    done = [tr(effect, games=games_phrase(count)) for effect, count in effects.items() if count]
    return tr(
        "Undid the load of {when} ({files}): {effects}.",
        when=when,
        files=short_list(change.arguments),
        effects=and_list(done),
    )
