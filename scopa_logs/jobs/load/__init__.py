"""`load`: comparing each file with its last version, and asking about what that leaves open.

docs/archive.md has the rules, under "When a file changes".

| Module | Its step |
|---|---|
| this one | Finds the files, starts the workers and opens the database |
| `loader` | Skips the unchanged files, and takes the others through the steps below |
| `read` | Reads every file, before any game is stored |
| `plan` | Decides all that is to be done, with the three below, and writes nothing |
| `comparing` | Finds each record's stored game, and what a file has lost and gained |
| `questions` | Finds what only a person can say |
| `changes` | Gathers the changes, and gives out keys, ids and the order of play |
| `apply` | Writes the plan, in one transaction |
| `messages` | Words the questions, and what the user should know |

An *entry* is a game as a file gives it. A file *holds* the keys of the games that it had when it
was last loaded. A *bare* game has no id and under four plays, so an equal one may be a rematch.
"""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from scopa_logs.jobs.load.request import LoadResult, Replies, Request
from scopa_logs.notation.input.sources import AnyPath, find_sources
from scopa_logs.replay.batch import workers_for
from scopa_logs.support.parallel import cores

if TYPE_CHECKING:
    from scopa_logs.store.connection import Database


def load_into_archive(
    archive: Path,
    paths: Iterable[AnyPath],
    request: Request,
    jobs: int | None,
    create: bool = False,
) -> LoadResult:
    """Validate and store games. With `create`, a missing archive is made to hold them."""
    with find_sources(paths) as sources, workers_for(sources, jobs) as mapper:
        # Imported only now: the database's libraries start threads, after which no fork is safe.
        from scopa_logs.jobs.load.loader import load_sources
        from scopa_logs.store import connection

        with connection.writing(archive, create, keep_empty=False) as database:
            database.use_cores(min(jobs or cores(), cores()))
            return load_sources(database, sources, replace(request, archive=archive), mapper)


def load_into(database: "Database", paths: Iterable[AnyPath], request: Request) -> LoadResult:
    """The same for a new database in memory, as for `--from`, where no flag can answer."""
    from scopa_logs.jobs.load.loader import load_sources

    request = replace(request, answer=Replies(stores_the_rest=True))
    with find_sources(paths) as sources, workers_for(sources, jobs=None) as mapper:
        return load_sources(database, sources, request, mapper)
