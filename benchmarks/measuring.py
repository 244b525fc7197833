"""What a command costs, with all of its processes."""

import os
import resource
import select
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

_BASELINE = """
import json, os, sys
given = sys.argv[1]
for path in [entry.path for entry in os.scandir(given)] if os.path.isdir(given) else [given]:
    with open(path, encoding="utf-8") as file:
        for line in file:
            json.loads(line)
"""


class Cost(NamedTuple):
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


def tool(*arguments, executable=None):
    """`executable` is that of another build, to run in place of this one."""
    command = [executable] if executable else [sys.executable, "-m", "scopa_logs"]
    return measured([*command, *arguments])


def baseline(source):
    """`json.loads` on each line of a file, or of a folder's files."""
    return measured([sys.executable, "-c", _BASELINE, source])


def best(measures, times):
    """Each measure's least time, which is the one least disturbed, and its most memory.

    They take turns, so that a drift in the machine's speed meets them all.
    """
    turns = [[measure() for measure in measures] for _ in range(times)]
    costs = (zip(*runs, strict=True) for runs in zip(*turns, strict=True))
    return [Cost(min(walls), min(cpus), max(sizes)) for walls, cpus, sizes in costs]
