"""A finished game's review, and storing the game with its grades."""

from pathlib import Path

from scopa_logs.jobs.load import load_into, load_into_archive
from scopa_logs.jobs.load.request import LoadResult, Request
from scopa_logs.jobs.review import ReviewJob
from scopa_logs.notation.input.options import ReadOptions
from scopa_logs.replay.problems import Problem
from scopa_logs.stats.review import Review
from scopa_logs.store import connection


def graded_review(file: Path, game_id: str, effort: str) -> Review:
    """Of a game that is in no archive yet."""
    with connection.in_memory() as database:
        load_into(database, [file], Request(ReadOptions(), _ignore))
        job = ReviewJob(database, game_id, effort=effort)
    if job.needs_grading:
        job.grade()
    return job.review


def store_file(file: Path, archive: Path) -> LoadResult:
    return load_into_archive(archive, [file], Request(ReadOptions(), _ignore), jobs=1, create=True)


def store_grades(review: Review, archive: Path, effort: str) -> None:
    """Keep the grades that were shown, for a game that has just been stored."""
    with connection.reading(archive) as database:
        job = ReviewJob(database, review.game.id, effort=effort)
    if job.needs_grading:
        job.review = review
        job.save(archive)


def _ignore(problem: Problem) -> None:
    """The referee has passed this game move by move. The result counts any other left out."""
