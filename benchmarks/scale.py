"""`validate`, `load` and the questions at scale, each beside its baseline in the same run.

    python -m benchmarks.scale [--brief]

The baseline is `json.loads` on each line of the same file. Input is kept in build/bench.
--brief leaves out the runs on small files and with many names.
"""

import os
import random
import resource
import select
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import psutil

from scopa_logs.stats.questions import TOPICS

FOLDER = Path(__file__).parent.parent / "build" / "bench"
COMMAND = [sys.executable, "-m", "scopa_logs"]
BASELINE = "import json, sys\nfor line in open(sys.argv[1], encoding='utf-8'): json.loads(line)"
SMALL = 10_000


class Cost(NamedTuple):
    """CPU time and memory are those of all its processes together."""

    wall: float
    cpu: float
    megabytes: int


def measured(command):
    def cpu():
        return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])

    before, start, peak = cpu(), time.perf_counter(), 0
    process = psutil.Popen(
        list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    ended = os.pidfd_open(process.pid)
    while not select.select([ended], [], [], 0.2)[0]:
        with suppress(psutil.Error):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
    wall = time.perf_counter() - start
    os.close(ended)
    assert process.wait() == 0, command
    return Cost(wall, cpu() - before, peak >> 20)


def tool(*arguments):
    return measured([*COMMAND, *arguments])


def best(measure, times):
    """The quickest of several runs, which is the one least disturbed."""
    return min(measure() for _ in range(times))


def games_file(games):
    path = FOLDER / f"{games}.jsonl"
    if not path.exists():
        tool("simulate", "--games", games, "--bots", "random,greedy", "--output", path)
    return path


def each_game(path):
    return [f'{{"type":"game"{rest}' for rest in path.read_text().split('{"type":"game"')[1:]]


def small_files(path):
    folder = path.with_suffix("")
    if not folder.exists():
        folder.mkdir()
        for number, text in enumerate(each_game(path)):
            (folder / f"{number:05}.jsonl").write_text(text)
    return folder


def varied(path):
    """The same games among 1,000 names, so that few lines recur."""
    target, dice = path.with_suffix(".names.jsonl"), random.Random(0)
    with target.open("w") as file:
        for text in each_game(path):
            one, other = dice.sample(range(1000), 2)
            file.write(
                text.replace('"random"', f'"bot-{one}"').replace('"greedy"', f'"bot-{other}"')
            )
    return target


def fresh_load(source, jobs):
    db = FOLDER / "bench.duckdb"
    db.unlink(missing_ok=True)
    return tool("load", source, "--db", db, "--jobs", jobs)


def throughput(label, source, baseline, job_counts):
    """Prints each command's costs, and returns its seconds with the most jobs."""
    walls = {}
    commands = {
        "validate": lambda source, jobs: tool("validate", source, "--jobs", jobs),
        "load": fresh_load,
    }
    for name, command in commands.items():
        costs = [command(source, jobs) for jobs in job_counts]
        walls[name] = costs[-1].wall
        for jobs, cost in zip(job_counts, costs, strict=True):
            print(
                f"{label:12} {name:9} {jobs} jobs: {cost.cpu / baseline.cpu:.2f}x the CPU, "
                f"{cost.wall:.1f} s, {costs[0].wall / cost.wall:.2f} times faster, "
                f"{cost.megabytes} MB"
            )
    return walls


def at_scale(games, brief):
    path = games_file(games)
    baseline = measured([sys.executable, "-c", BASELINE, path])
    megabytes = path.stat().st_size >> 20
    print(f"== {games:,} games, {megabytes} MB; baseline {baseline.cpu:.2f} s of CPU")
    if games == SMALL and not brief:
        throughput("small files", small_files(path), baseline, (1, 2))
        throughput("1,000 names", varied(path), baseline, (1, 2))
    walls = throughput("one file", path, baseline, (1, 2) if games == SMALL else (2,))
    db = ("--db", FOLDER / "bench.duckdb")
    print(f"second load: {tool('load', path, *db).wall:.2f} s; {db[1].stat().st_size >> 20} MB")
    questions = [["stats", topic, *["random", "greedy"] * (topic == "versus")] for topic in TOPICS]
    for question in [*questions, ["report", "greedy"]] if games > SMALL else ():
        print(f"{' '.join(question[:2]):16} {tool(*question, *db).wall:.2f} s")
    return walls


def main():
    FOLDER.mkdir(parents=True, exist_ok=True)
    print(f"validate on one game: {best(lambda: tool('validate', games_file(1)), 5).wall:.2f} s")
    small, large = (at_scale(games, "--brief" in sys.argv) for games in (SMALL, 10 * SMALL))
    for name in small:
        print(f"{name}: ten times the games take {large[name] / small[name]:.1f} times as long")


if __name__ == "__main__":
    main()
