import gc
import json
import os
import shutil
from functools import cache
from typing import NamedTuple

import pytest
import typer.main
from hypothesis import HealthCheck, settings

from scopa_logs.cli.main import main
from scopa_logs.store import connection
from tests.season import load_and_grade_season

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    max_examples=60,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# The tests read English, whatever the system's language, unless they ask for another.
os.environ["SCOPA_LOGS_LANG"] = "en"
# typer would build every command anew for each command line.
typer.main.get_command = cache(typer.main.get_command)
# As the command does. Collecting garbage at Python's usual rate is slow among so many modules.
gc.set_threshold(200_000)
CREATE_ARCHIVE = connection._create


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """Every test runs in its own empty folder, at 80 columns."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    # Where the checksums of outputs are noted.
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path.parent / "state"))
    for name in ("SCOPA_LOGS_DB", "SCOPA_LOGS_DEBUG", "FORCE_COLOR", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture(scope="session")
def empty_archive(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    CREATE_ARCHIVE(path, str(path))
    return path


@pytest.fixture(autouse=True)
def creation_by_copying(empty_archive, monkeypatch):
    """A new archive is a copy of an empty one, since its migrations cost half of a small load."""
    monkeypatch.setattr(connection, "_create", lambda file, name: shutil.copy(empty_archive, file))


@pytest.fixture
def real_creation(creation_by_copying, monkeypatch):
    """For tests of how an archive comes to be, or that need archives of different identities."""
    monkeypatch.setattr(connection, "_create", CREATE_ARCHIVE)


@pytest.fixture
def run(capsys):
    """Run a command line in this process, and check its exit code."""

    def run(*arguments, code=0):
        capsys.readouterr()
        ran = Ran(main([str(argument) for argument in arguments]), *capsys.readouterr())
        assert "itself is at fault" not in ran.err, ran.err
        assert code is None or ran.code == code, ran
        return ran

    return run


@pytest.fixture
def rows(run):
    """The rows of a query on the test's archive, as tuples."""

    def rows(query, *more):
        return [tuple(row.values()) for row in run("sql", query, "--format", "json", *more).json]

    return rows


@pytest.fixture(scope="session")
def graded_season(tmp_path_factory):
    return load_and_grade_season(tmp_path_factory.mktemp("season"))


@pytest.fixture
def season(graded_season):
    """The sample season, graded, as this test's archive."""
    shutil.copy(graded_season, "scopa.duckdb")
