"""`load`: comparing each file with its last version, and asking about what that leaves open.

docs/archive.md has the rules, under "When a file changes".

| Module | Its step |
|---|---|
| this one | Finds the files, starts the workers and opens the database |
| `request` | Has what the caller passes in and gets back |
| `loader` | Runs the steps below, skips unchanged files, and plans again after each answer |
| `remembered_flags` | Finds the flags with which a file was last loaded |
| `read` | Reads every file, before any game is stored |
| `plan` | Decides all that is to be done, with the three below, and writes nothing |
| `comparing` | Finds each entry's stored game, and what a file has lost and gained |
| `questions` | Finds the questions that only the user can answer |
| `changes` | Gathers the changes, and gives out keys, ids and the order of play |
| `apply` | Writes the plan, in one transaction |
| `messages` | Words the questions, and what the user should know |

| Word | Meaning |
|---|---|
| Entry | A game as a file gives it |
| Bare game | It has no id and under four plays, so an equal game may be a rematch |
| Occasion | A game's time, event and stage, which tell equal bare games apart |
| Known file | A file as the archive remembers it from its last load |
| Held game | A known file *holds* the games it had then, plus lost games that await `--replace` |
| Related file | A known file over half of whose games are in the file being loaded |
| Last version | The known file at the same path, or else the likeliest related file |
| Lost game | A game that the last version holds, and that the file no longer has |
| Home | Of the files that hold a game, the one that sets its order of play |
| Removed game | It keeps only its key and `GameInfo`, so that no old file brings it back |

Messages and `store/` also call a removed game *taken out*.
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
    """Load into a database in memory, as for `--from`, which has no flags to answer questions."""
    from scopa_logs.jobs.load.loader import load_sources

    request = replace(request, answer=Replies(stores_the_rest=True))
    with find_sources(paths) as sources, workers_for(sources, jobs=None) as mapper:
        return load_sources(database, sources, request, mapper)
