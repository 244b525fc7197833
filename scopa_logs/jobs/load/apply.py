"""Carrying out a plan, as one change that `undo` can take back."""

from collections.abc import Iterator, Sequence

from scopa_logs.jobs.load.plan import Plan
from scopa_logs.jobs.load.read import Spool
from scopa_logs.jobs.progress import Progress
from scopa_logs.store import files, names, writer
from scopa_logs.store.connection import Database
from scopa_logs.store.journal import Counts, changing
from scopa_logs.store.tables import GRADE_TABLES, RECORD_TABLES
from scopa_logs.store.writer import NewGame


def apply(
    plan: Plan, database: Database, spool: Spool, arguments: Sequence[str], progress: Progress
) -> list[str]:
    """Returns the players whom the archive did not know."""
    changes, archive = plan.changes, plan.changes.archive
    to_write = [archive.games.by_key[key] for key in sorted(changes.added | changes.rewritten)]
    to_place = changes.placed - changes.added - changes.rewritten
    if not (to_write or to_place or changes.removed or changes.paths or changes.respelled):
        return []
    counts = Counts(
        added=len(changes.added),
        updated=len(changes.rewritten),
        removed=len(changes.removed),
        reordered=sum(outcome.reordered for outcome in plan.outcomes),
    )
    with changing(database, "load", arguments, counts) as journal:
        writer.set_last_key(database, changes.last_key)
        files.save(journal, {path: archive.files.get(path) for path in sorted(changes.paths)})
        writer.copy_grades(database, changes.grades_from)
        writer.take_out(journal, sorted(changes.removed))
        writer.delete_rows(journal, RECORD_TABLES, sorted(changes.rewritten))
        writer.delete_rows(journal, GRADE_TABLES, sorted(changes.ungraded & changes.rewritten))
        writer.move_games(journal, {key: archive.games.by_key[key].placement for key in to_place})

        for player, name in changes.respelled.items():
            names.rename(journal, player, name)
        players_written = (name for game in to_write for name in game.players)
        new_players = names.add_players(journal, players_written)
        known_as = names.Names.read(database).known_as

        def with_their_rows() -> Iterator[NewGame]:
            with progress(len(to_write)) as advance:
                for game in to_write:
                    players = [known_as(name) for name in game.players]
                    yield NewGame(game._replace(players=players), spool.packed(game))
                    advance(1)

        journal.note_added(changes.added)
        writer.delete_rows(journal, ["_removed"], sorted(changes.restored))
        writer.insert_games(database, with_their_rows())
    return new_players
