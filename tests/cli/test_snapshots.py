"""What the commands print, word for word, at 80 columns.

After a change that is meant, run `make snapshots` and read the diff of `__snapshots__/`.
"""

import io
import shlex
import shutil
from pathlib import Path

import pytest

from scopa_logs.analysis.judge import Judge
from tests.cli.plain_judge import plain_value
from tests.games import SAMPLES, result_only, save, simulated
from tests.season import load_and_grade_season

ON_FILES = [
    "--help",
    "validate --help",
    "stats --help",
    "validate samples",
    "validate samples/faulty --format github --strict",
    "validate samples/faulty/miscounted.jsonl --format json",
    "validate samples/README.md",
    "load samples",
    "convert samples/typed/evening.scopa --fill",
    "convert samples/unfinished.jsonl samples/faulty/missing-play.jsonl --to shorthand",
    "convert samples/unfinished.jsonl --to csv",
    "simulate --rules rounds=1 --bots random,distracted --seed 4",
    "stats scopa --from samples/faulty",
    "rules",
    "rules boxed,napola=true --player-count 3",
    "rules clasic",
    "rules target=x",
    "explain",
    "explain capture-priority",
    "games",
]
ON_THE_SEASON = [
    "games --player Ostro --limit 5",
    "games --since 2030-01-01",
    "show spring-01",
    "show sprng-01",
    "stats",
    "stats scopa",
    "stats scopa --by deal --preset classic --player-count 2",
    "stats primiera",
    "stats primiera --player Libeccio",
    "stats points",
    "stats mistakes",
    "stats mistakes --list --limit 4",
    "stats players",
    "stats league",
    "stats league --pairs --points 2,1,0 --since 2026-02-01 --lang it",
    "stats versus Grecale Libeccio",
    "stats scopa --by moon",
    "report Libeccio",
    "report Libeccio --lang it",
    "report Libeccio --full",
    "report Libecio",
    "report Ostro --html site",
    "review spring-01",
    "hint samples/unfinished.jsonl --effort quick",
    "analyze --effort quick",
    "sql",
    "sql 'select player, count(*) as games from seats group by all order by all' --limit 3",
    "sql 'delete from games'",
    "remove spring-01 spring-02",
    "rename Ostro Austro",
    "rename Ostro Libeccio",
]


@pytest.fixture(scope="module", autouse=True)
def without_the_search():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Judge, "value", plain_value)
        yield


@pytest.fixture(scope="module")
def plainly_graded_season(without_the_search, tmp_path_factory):
    return load_and_grade_season(tmp_path_factory.mktemp("snapshots"))


@pytest.fixture
def season(plainly_graded_season):
    shutil.copy(plainly_graded_season, "scopa.duckdb")


@pytest.fixture
def transcript(run, monkeypatch):
    """Run a command line, with the lines that the user types, and give all that it printed."""
    shutil.copytree(SAMPLES, "samples", ignore=shutil.ignore_patterns("__pycache__"))

    def transcript(line, *typed):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{entry}\n" for entry in typed)))
        ran = run(*shlex.split(line), code=None)
        remarks = [f"stderr| {text}" for text in ran.err.splitlines()]
        printed = [f"$ scopa-logs {line}", *ran.out.splitlines(), *remarks, f"exit {ran.code}"]
        return "\n".join(text.rstrip() for text in printed)

    return transcript


@pytest.mark.parametrize("line", ON_FILES)
def test_on_files(transcript, snapshot, line):
    assert transcript(line) == snapshot


@pytest.mark.parametrize("line", ON_THE_SEASON)
def test_on_the_season(season, transcript, snapshot, line):
    assert transcript(line) == snapshot


def test_loading_a_file_as_it_changes(transcript, snapshot):
    versions = [
        ("", [result_only([11, 3]), result_only([11, 7]), simulated(id="one")[:20]]),
        ("", [result_only([11, 3]), result_only([11, 8]), simulated(id="one")]),
        ("--replace", [result_only([11, 3]), result_only([11, 8]), simulated(id="one")]),
        ("", [result_only([11, 3]), simulated(seed=2, id="one"), simulated(id="two")]),
        ("--append", [result_only([11, 2], ["Anna", "Nicolo"]), simulated(id="one", event="Cup")]),
    ]
    steps = []
    for flag, games in versions:
        save("evening.jsonl", *games)
        steps.append(transcript(f"load evening.jsonl {flag}"))
    assert "\n\n".join(steps) == snapshot


def test_record(transcript, snapshot):
    typed = [
        *("5S 5C 3B", "5S 5C 3B 10D", "Carla", "", "help", "5D", "2", "5S", "3Dx4D", "3D"),
        *("10C-", "y", "7Z", "2B", "undo", "concede an", ""),
    ]
    line = "record t.jsonl --players Anna,Bruno --id table-1 --date 2026-03-14"
    assert transcript(line, *typed) + "\n" + Path("t.jsonl").read_text("utf-8") == snapshot


def test_drill(season, transcript, snapshot):
    assert (
        transcript("drill Libeccio --count 3", "7Z", "?", "hint", "concede", "s", "q") == snapshot
    )
